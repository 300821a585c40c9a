// A page for each picture, cut to its size.

#let data = json(bytes(sys.inputs.data))
#let cell = data.cell * 1pt

#set document(date: none)

#for picture in data.pages {
  let (title, byline) = (picture.title, picture.byline)
  let headed = title != "" or byline != ""
  let width = picture.width * cell
  page(width: if headed { calc.max(width, 5cm) } else { width }, height: auto, margin: 0pt, {
    set align(center)
    set block(spacing: 0pt)
    if headed { block(inset: (x: 5pt, top: 8pt, bottom: 5pt), breakable: false, {
      // A title may be one long word, which has to break somewhere.
      show regex("\S{18,}"): word => word.text.clusters().map(box).join()
      if title != "" { block(below: 7pt, text(size: 13pt, weight: "bold", title)) }
      if byline != "" { block(text(size: 10pt, byline)) }
    }) }
    image(bytes(picture.svg), format: "svg", width: width)
  })
}
