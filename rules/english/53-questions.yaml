# Questions get a reply, which a procedure words. "talking" holds only in a conversation.

- define: few
  as: (<not (<mark> | and | then)> <any>){0,5}

- define: the_rest
  as: <few> <closing>

- name: small talk
  when: <at_first> <smalltalk> <before ((<filler> | <mark> | <capital>)* <end>)>
  if: talking
  do: reply(smalltalk)
  examples:
    hi robot: reply("Hello! Where to?")
    hi robot, beep: beep()

- name: why it did not move
  when: <opening> (why | y | how come) <any> <few> <few>
  if: talking
  do: reply(tell("trouble"))
  examples:
    why didn't you move: reply(tell("trouble"))

- name: how many
  when: >
    <opening> <wh>* (how (many | much) of? | the? number of | count | total) <Thing>
    (<be>+ <colour> | <be>* there? <not (<screen> | <paper>)> <in> <Thing as where>)?
    <not (<few> (<denial> | <colour>))> <few> <screen>? <closing>
  if: talking
  do: reply(tell_number(Thing.but(do="things", colour=colour, inside=where)))
  examples:
    how many blocks are there: reply(tell_number(things(kind="block")))

- name: what is in a place
  when: >
    <opening> <not (where | how)> (<wh>+ | (is there)? (anything | anyone)) <Thing>?
    (<not (<you> | <Thing>)> <any>){0,3} <before (<in> | <beside>)> <Destination> <the_rest>
  if: talking
  do: reply(tell_what_lies(Destination.inside, Destination.beside))
  examples:
    what's in the pond: reply(tell_what_lies(thing(name="pond", kind="patch")))

- name: where a thing is, or its colour
  when: >
    <opening> <before wh> (<not (<block> | <mark> | and | then)> <any>){0,5}
    (<before (<the> | <Noun>)> | <after ((where | colour) <be>)>)
    <Thing> (<be> <the>? (<which> | <size>))? <the_rest>
  if: talking and (which or size or Thing.name or Thing.colour or Thing.size or Thing.which)
  do: reply(tell_about(Thing.but(do="things", which=which, size=size)))
  examples:
    where is the parcel: reply(tell_about(things(name="parcel", kind="block")))
    which block is the biggest: reply(tell_about(things(kind="block", size="big")))

- name: which of two is nearer
  when: >
    <opening> (<wh> <few> <which> <few> <mark>? <Thing as one> | is <Thing as one> <which> <few>)
    or <Thing>
  if: talking and which in ("nearest", "furthest")
  priority: 1
  do: reply(tell_which(one, Thing, which))
  examples:
    which is closer, the pond or the parcel: >
      reply(tell_which(thing(name="pond", kind="patch"), thing(name="parcel", kind="block"),
      "nearest"))

- name: about the robot
  when: >
    <opening> (in | on | of)? <before wh> (<not (<topic> | <mark> | <then>)> <any>){0,5}
    <topic> <the_rest>
  if: talking
  do: reply(tell(topic, last))
  examples:
    where are you?: reply(tell("place"))
    back 5:
      what did you just do: reply(tell("did", backward(cm=5)))

- name: a question of one word
  when: <at_first> (current | <the>)? <topic> (<before (\?)> | <after (help me?)>) <at_last>
  if: talking
  do: reply(tell(topic, last))
  examples:
    position?: reply(tell("place"))
    help: reply(tell("help"))

- name: yes or no
  when: <opening> <not put> (is | are | r | do | can | have) <Test> <the_rest>
  if: talking
  do: reply(tell_whether(Test))
  examples:
    are you on blue: reply(tell_whether(senses("blue")))

- name: a sum
  when: <opening> <wh> <be>? <number as x> <sum> <number as y> \=?
  if: talking
  do: reply(tell_sum(x, sum, y))
  examples:
    what is 9+10: reply(tell_sum(9, "+", 10))
