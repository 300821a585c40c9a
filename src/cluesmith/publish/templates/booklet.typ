// A booklet: title page, rules, puzzles, answers.

#let data = json(bytes(sys.inputs.data))
#let quiet = luma(30%)

#set document(title: data.title, date: none)
#set page(paper: data.paper, margin: (x: 16mm, top: 22mm, bottom: 20mm))
#set text(size: 11pt, number-type: "lining")
#show heading: set text(size: 20pt)
#show heading.where(level: 2): set text(size: 15pt)

// Text on one line of the width at hand: smaller if that is enough, else cut short.
#let one-line(words, size: 11pt, ..style) = layout(room => {
  let styled(words, scale) = text(size: size * scale, ..style, words)
  let fits(body) = measure(body).width <= room.width
  let whole = (1, 0.9, 0.8).map(scale => styled(words, scale)).find(fits)
  if whole != none { return whole }
  let letters = words.clusters()
  let cut(length) = styled(letters.slice(0, length).join(default: "") + "…", 0.8)
  cut(range(letters.len()).position(length => not fits(cut(length + 1))))
})

// A board as large as the room allows, up to this size of cell.
#let board(picture, largest, side: center) = layout(room => {
  let cell = calc.min(largest, room.width / picture.width, room.height / picture.height)
  align(side, image(bytes(picture.svg), format: "svg", width: picture.width * cell))
})

#let page-of(name) = context link(label(name), str(locate(label(name)).page()))
#let anchor(name) = [#metadata(none)#label(name)]
#let bookmark(words) = place(hide(heading(words)))

#let sheet(section, body) = page(
  header: text(size: 9pt, fill: quiet, grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    one-line(data.title, size: 9pt), section,
  )),
  footer: context align(center, text(size: 10pt, counter(page).display())),
  body,
)

// Each page has its tiles and its puzzles. `tile` makes the heading and the board of each puzzle.
#let tiled(pages, section, tile) = for ((across, down), puzzles) in pages {
  sheet(section(puzzles), grid(
    columns: (1fr,) * across,
    rows: (1fr,) * down,
    column-gutter: 8mm,
    row-gutter: 6mm,
    ..puzzles.map(puzzle => grid(rows: (auto, 1fr), columns: 1fr, row-gutter: 2.5mm, ..tile(puzzle))),
  ))
}

#let starts = data.puzzles.dedup(key: puzzle => puzzle.label).map(puzzle => puzzle.number)
#let capital(word) = upper(word.first()) + word.slice(1)

// The title page.
#page({
  set align(center)
  v(1fr)
  block(width: 85%, {
    // A title may be one long word, which has to break somewhere.
    show regex("\S{20,}"): word => word.text.clusters().map(box).join()
    text(size: if data.title.clusters().len() > 60 { 22pt } else { 36pt }, weight: "bold", data.title)
  })
  block(width: 85%, text(size: 15pt, data.summary))
  v(1fr)
  block(height: 62mm, width: 85%, board(data.genres.first().example, 13mm))
  v(1fr)
  set text(size: 13pt)
  let sections = for first in starts {
    let name = data.puzzles.at(first - 1).label
    let last = data.puzzles.filter(puzzle => puzzle.label == name).last().number
    let numbers = if first == last [puzzle #first] else [puzzles #first–#last]
    (capital(name), text(fill: quiet, numbers), page-of("puzzle" + str(first)))
  }
  table(
    columns: (30mm, 42mm, 12mm),
    align: (left, left, right),
    stroke: (_, row) => if row > 0 { (top: 0.4pt + luma(70%)) },
    inset: (x: 0pt, y: 7pt),
    [Rules], [], page-of("rules"),
    ..sections,
    [Answers], [], page-of("answer1"),
  )
  v(1fr)
})

#sheet([Rules], {
  anchor("rules")
  heading[Rules]
  for genre in data.genres {
    block(breakable: false, above: 7mm, grid(
      columns: (1fr, 46mm, 46mm),
      column-gutter: (6mm, 3mm),
      [#heading(level: 2, genre.name) #genre.rules],
      ..((genre.example, genre.caption), (genre.answer, [Its answer])).map(((picture, caption)) => {
        align(center, text(size: 9pt, fill: quiet, caption))
        block(width: 100%, height: 42mm, above: 1.5mm, board(picture, 9mm))
      }),
    ))
  }
})

#tiled(
  data.puzzles.chunks(data.tiles.product()).map(puzzles => (data.tiles, puzzles)),
  puzzles => capital(puzzles.map(puzzle => puzzle.label).dedup().join(", ")),
  puzzle => (
    {
      anchor("puzzle" + str(puzzle.number))
      if puzzle.number in starts { bookmark(capital(puzzle.label)) }
      grid(
        columns: (auto, 1fr, auto),
        rows: (4.5mm, 3.5mm),
        column-gutter: 2.5mm,
        row-gutter: 0.5mm,
        align: (left + bottom, left + bottom, right + bottom),
        text(size: 13pt, weight: "bold", str(puzzle.number)),
        one-line(puzzle.title, size: 13pt),
        text(weight: "bold", puzzle.label),
        [],
        one-line(puzzle.byline, size: 9pt, fill: quiet),
        text(size: 9pt, fill: quiet)[answer p.~#page-of("answer" + str(puzzle.number))],
      )
      block(above: 2mm, line(length: 100%, stroke: 0.4pt + luma(70%)))
    },
    board(puzzle.board, if data.tiles == (1, 1) { 22mm } else { 15mm }),
  ),
)

#tiled(
  data.answer_pages.map(((tiles, boards)) => (tiles, boards.map(at => data.puzzles.at(at)))),
  _ => [Answers],
  puzzle => (
    {
      anchor("answer" + str(puzzle.number))
      if puzzle.number == 1 { bookmark[Answers] }
      grid(
        columns: (auto, 1fr),
        rows: 3mm,
        column-gutter: 2mm,
        align: bottom,
        text(size: 10pt, weight: "bold", str(puzzle.number)), one-line(puzzle.title, size: 10pt),
      )
    },
    board(puzzle.answer, 9mm, side: left),
  ),
)
