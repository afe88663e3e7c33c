// All of the author's text arrives as JSON strings, so none of it is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let grey = luma(105)

#set document(title: data.title, author: data.names, date: none)
#set page(paper: "a4", margin: 2.2cm)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, hyphenate: false)
#show raw: set text(font: "DejaVu Sans Mono")
#set heading(numbering: "1")
#show heading: set block(above: 1.6em, below: 1em)

#align(center + horizon, {
  // A box around each letter lets a word that is too long for the page break anywhere.
  show regex("\S{30,}"): word => word.text.clusters().map(box).join()
  text(size: 26pt, weight: "bold", data.title)
  v(0.5cm)
  line(length: 35%, stroke: 0.6pt + grey)
  v(0.5cm)
  for name in data.names { par(text(size: 16pt, name)) }
  v(3cm)
  block(width: 55%, align(left, outline(title: none)))
})

#set page(numbering: "1")

= Source code

#text(fill: grey, data.filename)

#{
  show raw: set text(size: 7.3pt)
  show raw.where(block: true): listing => grid(
    columns: (auto, 1fr),
    column-gutter: 1.2em,
    row-gutter: 0.55em,
    ..listing.lines.map(row => (
      align(right, text(fill: grey, str(row.number))),
      if row.text.len() > 100 {
        show regex("."): box
        row.body
      } else { row.body },
    )).flatten()
  )
  raw(data.source, lang: data.language, block: true, tab-size: 4)
}

#block(breakable: false, width: 100%, above: 2em)[
  = Structure chart

  #layout(room => {
    let natural = measure(image(data.chart))
    let shrink = calc.min(1, room.width / natural.width, 21cm / natural.height)
    align(center, image(data.chart, width: natural.width * shrink, alt: "The structure chart"))
  })
]

#pagebreak()

= Dialogues

Each dialogue is a real run of the program, with the typed board after the prompt.

#let dialogue(entry) = block(breakable: false, width: 100%, {
  show raw: set text(size: calc.min(9, 400 / entry.text.split("\n").len()) * 1pt)
  strong(entry.caption)
  if entry.fault != "" { block(above: 0.6em, text(fill: rgb("#a33c00"), "Wrong. " + entry.fault)) }
  block(
    width: 100%, inset: 8pt, above: 0.7em, radius: 3pt, fill: luma(247), stroke: 0.5pt + luma(200),
    raw(entry.text, block: true),
  )
})
#let narrow = data.dialogues.all(entry => entry.text.split("\n").all(row => row.len() <= 38))

#grid(
  columns: if narrow { (1fr, 1fr) } else { 1fr },
  gutter: 0.7cm,
  ..data.dialogues.map(entry => grid.cell(breakable: false, dialogue(entry))),
)
