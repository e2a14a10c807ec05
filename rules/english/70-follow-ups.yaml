# Posts that lean on the one before. `last` holds the steps of the last order.

- define: ditto
  as: <first_order> <it>? (<that> | <again>)+ \,? <changing>* <pause>

- name: again
  when: >
    <first_order> ((<that> | <again> | <onward> | <all>? <it> <again>)+ <Times>? | <Times>)
    <more>? (\,? <again>)?
    <before (<pause> <end> | \,? <then>+ <Command>)>
  if: last and not (last.do == "undo" and again == "redo")
  do: last * Times
  examples:
    forward 20:
      do it again: forward(cm=20)
      twice more: forward(cm=20) * 2
      keep going: forward(cm=20)
    again: nothing

- name: a bit more
  when: <first_order> (<go> | <turn>)? <pad> (<bit> <onward>? | <onward> <bit>) <more>? <closing>
  if: last.do in ("forward", "backward", "left", "right")
  do: (left(degrees=15) if last.do in ("left", "right") else forward(cm=10)).but(do=last.do)
  examples:
    turn right:
      a bit more: right(degrees=15)

- name: the same, the other way
  when: (<ditto> | <first_order> (<after (now | then)> | do)) <other_way>
  if: last.do in ("left", "right") or last.has("forward") or last.has("backward")
  do: >
    last.swap("left", "right") if last.do in ("left", "right")
    else last.swap("forward", "backward")
  examples:
    forward 30:
      now the other way: backward(cm=30)

- name: the same, turning a named way
  when: <ditto> <Command> <too>?
  if: Command in (left(), right()) and last.has("left") != last.has("right")
  do: last if last.has(Command.do) else last.swap("left", "right")
  examples:
    turn right and drive 30:
      same but left: left() + forward(cm=30)
    left 45:
      same but left: left(degrees=45)

- name: the same, driving a named way
  when: <ditto> <Command> <too>?
  if: Command in (forward(), backward()) and last.has("forward") != last.has("backward")
  do: last if last.has(Command.do) else last.swap("forward", "backward")
  examples:
    forward 30:
      same but backwards: backward(cm=30)

- name: the same, but nothing in it can go that way
  when: <first_order> <it>? (<that> | <again>)+ \,? but <Command> <too>?
  if: last and Command in (left(), right(), forward(), backward())
  do: reply("I can't tell what to change. Give me the whole order.")
  examples:
    forward 30:
      same but left: reply("I can't tell what to change. Give me the whole order.")

- name: the same drive, changed
  when: (<ditto> <amount> | (<ditto> | <first_order>) <go>? <Speed>) <too>? <at_last>
  if: last.do in ("forward", "backward")
  do: last.but(cm=Distance or Plain, seconds=Duration, speed=Speed)
  examples:
    forward 30:
      again but 50: forward(cm=50)
      faster: forward(cm=30, speed="fast")

- name: the same turn, changed
  when: <ditto> (<Angle> | <Plain>) <too>?
  if: last.do in ("left", "right")
  do: last.but(degrees=Angle or Plain)
  examples:
    left 30:
      same but 45: left(degrees=45)

- name: half that, double that
  when: >
    <first_order> (<go> | <Command>)? (half | <multiple>)
    (of? <it> distance? | as (far | much)) <at_last>
  if: last.cm and Command in (nothing, forward(), backward()) or last.degrees and not Command
  do: >
    (Command or forward().but(do=last.do))
    .but(cm=last.cm * (multiple or 0.5), degrees=last.degrees * (multiple or 0.5))
  examples:
    forward 30:
      half that: forward(cm=15)
      go back half that: backward(cm=15)
    forward 20 then right 60:
      half that: right(degrees=30)

- name: the same with another block
  when: <not after correcting> (<ditto> | <first_order> do?) <Thing> <too>* <closing>
  if: last.what and Thing.which != "it" and not (Thing.name and Thing.kind == "patch")
  do: put(Thing, last.inside, last.beside) if last.do == "put" else pick_up(Thing)
  examples:
    grab the parcel:
      now the blue one: pick_up(thing(colour="blue"))

- name: the same with another place, or just a place's name
  when: >
    <not after correcting> (<ditto> | <first_order>)
    (<Thing> \,? <then>+)* <Thing> <too>* <closing>
  if: last.do in ("go_to", "face") and Thing.which != "it" or Thing.name and Thing.kind == "patch"
  do: face(Thing) if last.do == "face" else go_to(Thing)
  examples:
    go to the pond:
      now the garage: go_to(thing(name="garage", kind="patch"))

- name: just go
  when: <first_order> (<before go> <Speed> | <go>+ <Speed>?) <at_last>
  if: talking or Speed or go in ("drive", "keep going", "keep moving", "keep driving")
  do: forward(speed=Speed)
  examples:
    keep going: forward()
    floor it: forward(speed="fast")
