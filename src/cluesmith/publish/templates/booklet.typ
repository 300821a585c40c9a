// The look of the book. Its settings stand above, as `book`, and its pages below.
// Make the PDF with `typst compile FILE.typ`.

#let quiet = if book.black or book.large-print { black } else { luma(30%) }
#let gap = 6pt // The least between two texts on a line.
#let hairline = 0.5pt + luma(if book.black { 44% } else { 70% })

#let text-width = book.width - book.inside - book.outside
#let text-height = book.height - book.top - book.bottom

#set document(title: book.title, date: none)
#set page(
  width: book.width,
  height: book.height,
  binding: left,
  margin: (inside: book.inside, outside: book.outside, top: book.top, bottom: book.bottom),
)
#set text(size: book.normal, lang: book.language, number-type: "lining", overhang: false)
#show heading: set text(size: book.large + 7pt)
#show heading.where(level: 2): set text(size: book.large + 2pt)

// ---- Text that stays within its room ----

// A width that these words are sure to fit in, known without the cost of measuring them.
#let widest(words, size) = {
  let narrow = words.matches(regex("[ .,0-9a-ln-vx-z]")).len() // Digits and most small letters.
  (0.6 * narrow + 1.05 * (words.clusters().len() - narrow)) * size
}

// On one line of this width: smaller if that is enough and allowed, else cut short.
#let fitted(words, width, size, ..style) = {
  let styled(words, scale) = text(size: size * scale, ..style, words)
  if widest(words, size) <= width { return styled(words, 1) }
  context {
    let letters = words.clusters()
    let fits(body) = measure(body).width <= width
    let scales = if book.large-print { (1,) } else { (1, 0.9, 0.8) }
    let whole = scales.map(scale => styled(words, scale)).find(fits)
    if whole != none { return whole }
    let cut(length) = styled(letters.slice(0, length).join(default: "") + "…", scales.last())
    cut(range(letters.len()).position(length => not fits(cut(length + 1))))
  }
}

// On as many lines of this width as it takes. A word that is wider than a line breaks anywhere.
#let wrapped(words, width: text-width) = context {
  let breakable(word) = {
    if measure(word).width <= width { word } else { word.clusters().map(box).join() }
  }
  words.split("\n").map(line => line.split(" ").map(breakable).join(" ")).join(linebreak())
}

// ---- Places in the book ----

#let anchor(name) = [#metadata(none)#label(name)]
// Typst lays the book out more than once, and finds no anchor the first time.
#let page-of(name) = query(label(name)).map(it => str(it.location().page())).at(0, default: "?")
#let outlined(words) = if words != none { place(hide(heading(words))) }
#let right-hand() = if book.bound { pagebreak(to: "odd", weak: true) }

// Pages with a running head and a number. One that `opens` a section has its name instead.
#let numbered(head, opens: false, body) = {
  if opens { right-hand() }
  page(
    header: if opens {
      fitted(head, text-width, book.large + 4pt, weight: "bold")
    } else {
      let width = calc.min(widest(head, book.small), text-width / 2)
      let quietly(words, width) = fitted(words, width, book.small, fill: quiet)
      let ends = (quietly(book.title, text-width - width - gap), quietly(head, width))
      if not book.bound { ends.join(h(1fr)) } else {
        context if calc.odd(here().page()) { ends.join(h(1fr)) } else { ends.rev().join(h(1fr)) }
      }
    },
    footer: context {
      let outside = if calc.odd(here().page()) { right } else { left }
      let side = if book.bound { outside } else { center }
      align(side, text(size: calc.max(10pt, book.small), counter(page).display()))
    },
    body,
  )
}

// ---- Boards ----
// Typst keeps every box that it lays out or measures, and a long book has no memory to spare. So a
// tile is a function of its `room` (x, y, width and height), and puts its parts on the page itself.

#let put(room, side, dy, body) = {
  let spare = text-width - room.width
  let dx = room.x - if side == left { 0pt } else if side == center { spare / 2 } else { spare }
  place(top + side, dx: dx, dy: room.y + dy, body)
}

#let board(picture, cells: (1, 1), caption: none) = {
  (picture: picture, cells: cells, caption: caption)
}

// A board as large as this room allows, up to this size of cell, and its caption.
#let shown(board, width, height, cell: 1000mm, size: book.normal) = {
  let (across, down) = board.cells
  let over(caption, caption-height) = {
    let cell = calc.min(cell, width / across, (height - caption-height) / down)
    set image(width: across * calc.max(cell, 1pt))
    if caption == none { board.picture } else {
      stack(spacing: book.caption-gap, board.picture, caption)
    }
  }
  if board.caption == none { return over(none, 0pt) }
  if widest(board.caption, size) <= width {
    return over(text(size: size, board.caption), book.caption-gap + size)
  }
  let caption = block(width: width, text(size: size, wrapped(board.caption, width: width)))
  context over(caption, book.caption-gap + measure(caption).height)
}

#let numbered-title(number, title, width, size) = {
  let digits = str(number)
  text(size: size, weight: "bold", digits) + h(0.5 * size)
  fitted(title, calc.max(width - widest(digits, size) - 0.5 * size, size), size)
}

#let puzzle(board, number: 1, title: "", byline: "", level: "", bookmark: none) = room => {
  if bookmark != none { anchor("puzzle-" + str(number)) + outlined(bookmark) }
  let level-width = calc.min(widest(level, book.normal), room.width / 2)
  let left-width = room.width - level-width - gap
  put(room, left, 0pt, numbered-title(number, title, left-width, book.large))
  put(room, right, 1.3pt, fitted(level, level-width, book.normal, weight: "bold"))

  let answer = "answer-" + str(number)
  let reference(page) = book.answer-page.replace("{page}", page)
  let reference-width = calc.min(widest(reference("000"), book.small), 0.7 * room.width)
  let quietly(words, width) = fitted(words, width, book.small, fill: quiet)
  put(room, left, book.large + 3pt, quietly(byline, room.width - reference-width))
  put(room, right, book.large + 3pt, context {
    link(label(answer), quietly(reference(page-of(answer)), reference-width))
  })

  put(room, left, book.puzzle-head - 7pt, line(length: room.width, stroke: hairline))
  put(room, center, book.puzzle-head, shown(board, room.width, room.height - book.puzzle-head))
}

#let answer(board, number: 1, title: "", bookmark: none) = room => {
  anchor("answer-" + str(number))
  outlined(bookmark)
  put(room, left, 0pt, numbered-title(number, title, room.width, calc.max(10pt, book.small)))
  put(room, left, book.answer-head, shown(board, room.width, room.height - book.answer-head))
}

// ---- Pages ----

#let entry(name, numbers, at: "") = (
  layout(cell => wrapped(name, width: cell.width)),
  layout(cell => text(fill: quiet, wrapped(numbers, width: cell.width))),
  context link(label(at), page-of(at)),
)

#let contents(entries, width) = block(width: width, {
  set text(size: calc.max(13pt, book.normal))
  table(
    columns: (4fr, 5fr, auto),
    align: (left, left, right),
    stroke: (_, row) => if row > 0 { (top: hairline) },
    inset: (left: 0pt, right: 2pt, y: 7pt),
    ..entries.flatten(),
  )
})

#let title-page(summary: "", picture: none, ..entries) = page(context {
  // The title's longest word has to fit on a line.
  let ems = book.title.split(" ").map(word => measure(text(1pt, strong(word))).width / 1pt)
  let size = if book.title.clusters().len() > 60 { 22pt } else { 36pt }
  size = calc.min(size, 0.9 * text-width / calc.max(10, ..ems))
  set align(center)
  v(1fr)
  block(below: 1.6em, {
    text(size: calc.max(size, book.large + 2pt), weight: "bold", wrapped(book.title))
  })
  block(text(size: calc.max(15pt, book.normal), wrapped(summary)))
  v(1fr)
  if picture != none {
    let side = calc.min(62mm, text-height / 4)
    shown(picture + (caption: none), side, side)
  }
  v(1fr)
  if entries.pos() != () { contents(entries.pos(), calc.min(text-width, 90mm)) }
  v(1fr)
})

#let back-of-title(words) = page({
  set text(size: book.small)
  align(bottom, wrapped(words))
})

#let contents-page(head: "", ..entries) = {
  right-hand()
  page({
    heading(bookmarked: false, wrapped(head))
    contents(entries.pos(), 100%)
  })
}

// A genre's rules, with its example and that one's answer `beside` them or else under them.
#let genre(
  name: "", rules: "", headings: (), example: (:), answer: (:), cell: 9mm, beside: false,
) = {
  let width = cell * example.cells.first()
  let words(width) = {
    heading(level: 2, wrapped(name, width: width))
    par(wrapped(rules, width: width))
  }
  let pictures(column) = (example, answer).zip(headings).map(((board, head)) => {
    block(breakable: false, width: column, align(center, {
      block(below: 2mm, text(size: book.small, fill: quiet, wrapped(head, width: column)))
      shown(board, column, text-height, cell: cell, size: book.small)
    }))
  })
  let body = if beside {
    let rest = text-width - 101mm
    grid(columns: (rest, 46mm, 46mm), column-gutter: (6mm, 3mm), words(rest), ..pictures(46mm))
  } else {
    let half = (text-width - 4mm) / 2
    let columns = if width <= half { (half, half) } else { (text-width,) }
    words(text-width)
    grid(columns: columns, gutter: 4mm, ..pictures(columns.first()))
  }
  context {
    let is-long = measure(body, width: text-width).height > 0.7 * text-height
    block(above: 8mm, breakable: is-long, body)
  }
}

#let rules-pages(head: "", ..genres) = {
  right-hand()
  numbered(head, {
    anchor("rules")
    outlined(head)
    block(sticky: true, text(size: book.large + 7pt, weight: "bold", wrapped(head)))
    genres.pos().join()
  })
}

#let sheet(head: "", opens: false, across: 1, down: 1, ..tiles) = numbered(head, opens: opens, {
  anchor("sheet")
  let step-x = (text-width + book.column-gap) / across
  let step-y = (text-height + book.row-gap) / down
  let (width, height) = (step-x - book.column-gap, step-y - book.row-gap)
  for (at, tile) in tiles.pos().enumerate() {
    let (column, row) = (calc.rem(at, across), calc.quo(at, across))
    tile((x: column * step-x, y: row * step-y, width: width, height: height))
  }
})

// A bound book ends on a left-hand page.
#let last-page() = if book.bound {
  context if calc.odd(query(<sheet>).last().location().page()) { page[] }
}

// ---- The book ----
