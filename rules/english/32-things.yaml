# A whole description: "the big red one", "all the blue blocks", "it".

- define: determiner
  as: <all>? (<the>+ | <not (it | him | her)> <it> | <them>)?

- define: adjectives
  as: more? <which>? <size>? (<shape>? <colour>? | <colour> <shape>) coloured? <size as late>?

- name: a thing
  when: <determiner> <adjectives> <Noun> (<block> | <zone> | <one>)?
  make: >
    Thing = Noun.but(do="things" if all else Noun.do, which=which or ("it" if it else nothing),
    size=size or late, shape=shape, colour=colour)
  examples:
    grab the big red one: pick_up(thing(size="big", colour="red"))
    grab both cubes: pick_up(things(kind="block"))

- name: a thing with no noun
  when: <the>? <adjectives> <not (<line> | <Drawing> | <unknown>)>
  if: colour or size or the and which in ("nearest", "furthest", "other")
  make: Thing = thing(which=which, size=size or late, colour=colour, kind="patch")
  examples:
    find the yellow: go_to(thing(colour="yellow", kind="patch"))
    go to the red planet: nothing

- name: it, or them
  when: <it> | <them>
  make: Thing = thing(which="it") if it else things(which="them")

- name: here, there, and other spots that every arena has
  when: <spot>
  make: Thing = thing(which=spot)
