// A page for each picture, cut to its size.

#let data = json(bytes(sys.inputs.data))
#let cell = data.cell * 1pt

#set document(date: none)
#set text(size: 13pt, weight: "bold")

#for picture in data.pages {
  let titled = picture.title != ""
  let width = picture.width * cell
  page(width: if titled { calc.max(width, 5cm) } else { width }, height: auto, margin: 0pt, {
    set align(center)
    set block(spacing: 0pt)
    if titled { block(inset: (x: 5pt, top: 8pt, bottom: 5pt), breakable: false, {
      // A title may be one long word, which has to break somewhere.
      show regex("\S{18,}"): word => word.text.clusters().map(box).join()
      picture.title
    }) }
    image(bytes(picture.svg), format: "svg", width: width)
  })
}
