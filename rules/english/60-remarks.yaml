# Beside a full order, a short remark is let pass. The single words of the next file get no such
# trust, since "back" or "right" is so often just talk.

- define: unfinished
  as: <Condition> | <Else> | <Moment> | <Ending> | <Lesson> | <Label>

- define: meaningful
  as: >
    <Command> | <unfinished> | <risky> | <negation> | <number> | <mark> | <direction> | <Speed>
    | <length> | <degrees> | <clockwise>
    | <cannot> | <cancel> | <undo> | <other_way> | <again> | <say> | <asking> <noise>* <Command>

- define: harmless
  as: <not meaningful> (<Prose> | <Aside> | <Long_name> | <any>)

- define: break
  as: <start> | <end> | <newline> | <mark> | <Tag> | <link>

- define: near_an_order
  as: <after (<Command> <any>*)> | <before (<any>* (<Command> | <again> | <other_way>))>

# A remark is known by a strange word in it, or by how it opens.
- define: strange_clause
  as: >
    <after break> <not (<noise>* (<then> | <verb> | <Thing> <Destination>))>
    <harmless>{0,5} (<unknown> | is | are | was)
- define: remark_opener
  as: <after (<break> | <Command> <noise>*)> <not (<meaningful> | <oops>)> <remark>

- define: about_a_thing
  as: (<not Thing> <harmless>){0,4} <Thing> (<not Thing> <harmless>){0,3}

- name: a remark that says what "it" or "there" is
  when: >
    <at_first> <not (<verb> | <Thing> <Destination>)> <about_a_thing>{1,2} <closing> <pause>
    <asking>* <Command>
  if: (Command.what or Command.place or Command.towards).which in ("it", "them", "there")
  do: Thing + Command
  examples:
    see the parcel? grab it: thing(name="parcel", kind="block") + pick_up(thing(which="it"))

- name: a remark
  when: >
    <near_an_order> (<strange_clause> | <remark_opener>) <harmless>{0,8}
    <before (<break> | <asking> | please | pls | <that> <again>)>
  make: Aside
  examples:
    go back, you're stuck: backward()
    that was close! back up 10 cm: backward(cm=10)
    turn left, that was wrong: nothing
    go forward 1 m later: nothing
    go forward and juggle: nothing

- name: a name, a hashtag or a link, after an order
  when: >
    <after Command> <before capital> <not (<then> | <oops>)> <harmless> <closing>
    | <after (<Command> <any>*)> (<Tag> | <link>)
  make: Aside
  examples:
    turn left Priya: left()
    "go forward 25 cm #robots": forward(cm=25)

- name: a wish that leaves no doubt
  when: <opening> <wish> <Command>
  if: Command.cm or Command.degrees or Command.place or Command.what
  do: Command
  examples:
    i want to reverse 10 cm: backward(cm=10)
    i want to go back: nothing

- name: a landmark, in a measured move
  when: <Command> <hesitation>* <landmark> (<not place> <harmless>){1,6} (<Distance> | <closing>)
  if: >
    (Command.cm and not Distance or Distance and Command in (forward(), backward()))
    and not (has_things and landmark == "away from")
  do: Command.but(cm=Distance)
  examples:
    forward 2 feet towards the window: forward(cm=60.96)
    go forward towards the window: nothing
    go 30 cm past the pond: nothing

- name: the same direction, said again
  when: <Command> (<Side> | <Way>) <not (<amount> | <Angle> | <Times>)>
  if: Command.do == (Side or Way).do
  do: Command
  examples:
    left ten degrees to the left: left(degrees=10)
