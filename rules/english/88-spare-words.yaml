# Words that may be left over without doing any harm.

- name: noise, joining words and praise
  when: <noise> | <then> | <mention> | <mark> | <asking> | <praise> <closing>
  make: Aside
  examples:
    could you please turn left? thanks!: left()
    nice, now spin: spin()

- name: a change of mind, before an order
  when: >
    (<oops> | <after start> <cancel>)+ <mark>? <before ((<pause> | <oops> | <asking>)* <Command>)>
  # With nothing to correct, "no go there" may mean "don't go there".
  if: oops != "no" or mark or last
  make: Aside
  examples:
    oops, beep: beep()
    no go to the pond: nothing

- name: a word that leads into an order, or trails after one
  when: >
    (<do> | <go> | <padding>+) <before Command> | <do> (a | an)
    | <after (<Command> <noise>*)>
    (<too> | <more> | <bit> | to | actually | sorry | i mean | i meant | after) <at_last>
    | <after Command> <more> <closing>
    | <after (<Command> <mark>+)> go+ <at_last>
  make: Aside
  examples:
    left 10 degrees more: left(degrees=10)
