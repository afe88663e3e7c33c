// All of the author's text arrives as JSON strings, so none of it is ever read as markup.
#let data = json(bytes(sys.inputs.data))
#let grey = luma(105)

#set document(title: data.title, author: data.names, date: none)
#set page(paper: "a4", margin: 2.2cm)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, hyphenate: false)
#show raw: set text(font: "DejaVu Sans Mono")
#set smartquote(enabled: false)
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
  if data.is_the_example {
    v(0.8cm)
    block(stroke: 0.6pt + grey, inset: 10pt)[
      The program in this report is the course's example. It is not the author's own work.
    ]
  }
  v(3cm)
  block(width: 55%, align(left, outline(title: none)))
})

#set page(numbering: "1")

= Source code

#for (number, file) in data.listings.enumerate() {
  pdf.attach(file.name, read("source-" + str(number), encoding: none), description: "Source code")
  block(sticky: true, above: 1.5em, text(fill: grey, file.name))
  show raw: set text(size: 7.3pt)
  show raw.where(block: true): listing => grid(
    columns: (auto, 1fr),
    column-gutter: 1.2em,
    row-gutter: 0.55em,
    ..listing.lines.zip(file.numbers).map(((row, label)) => (
      align(right, text(fill: grey, label)),
      row.body,
    )).flatten()
  )
  raw(file.text, lang: file.language, block: true)
}

#if data.outline.len() == 0 {
  block(breakable: false, width: 100%, above: 2em)[
    = Structure chart

    #layout(room => {
      let natural = measure(image(data.chart))
      let shrink = calc.min(1, room.width / natural.width, 21cm / natural.height)
      align(center, image(data.chart, width: natural.width * shrink, alt: "The structure chart"))
    })
  ]
} else {
  // Too many boxes to draw side by side, so each goes under its caller, a step to the right.
  heading[Structure chart]
  for (row, (depth, name, note)) in data.outline.enumerate() {
    block(breakable: false, spacing: 0pt, height: 1.15cm, {
      let step = 0.7cm
      for level in range(1, calc.min(depth, 12) + 1) {
        let next = data.outline.slice(row + 1).find(later => later.at(0) <= level)
        let goes-on = next != none and next.at(0) == level
        let x = (level - 0.5) * step
        if goes-on or level == depth {
          let length = if goes-on { 1.15cm } else { 0.65cm }
          place(dx: x, dy: -0.15cm, line(angle: 90deg, length: length, stroke: grey))
        }
        if level == depth { place(dx: x, dy: 0.5cm, line(length: step / 2, stroke: grey)) }
      }
      pad(left: calc.min(depth, 12) * step, box(
        stroke: rgb("#0072b2"), height: 1cm, inset: (x: 6pt, y: 4pt), clip: true,
        { set par(leading: 0.45em); strong(name); linebreak(); text(size: 9pt, note) },
      ))
    })
  }
}

#pagebreak()

= Dialogues

Each dialogue is a real run of the program, with what was typed after each prompt. The seed is
#data.seed, and the moves are judged by the rule #data.rule. The sources are attached to this PDF.

#let dialogue(entry) = block(breakable: false, width: 100%, {
  show raw: set text(size: calc.min(9, 400 / entry.text.split("\n").len()) * 1pt)
  strong(entry.caption)
  if entry.complaint != "" { block(above: 0.6em, text(fill: rgb("#a33c00"), "Wrong. " + entry.complaint)) }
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
