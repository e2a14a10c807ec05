# Forbidding an order, and mending a Mistake.

- name: don't
  when: >
    <negation> (<noise> | <mark>)*
    (<Command> ((or | nor | and) <Command>)* anything?
    | <verb> anything | (<turn> | <go>) <at_last>) yet?
  do: nothing
  examples:
    don't spin, just beep: beep()
    go left instead of right: left()
    do not spin and beep: nothing

- name: this amount or place, and not that one
  when: <Command> \,? but? <negation> (<amount> | <Angle> | <to>? <Thing>)
  if: >
    Thing.name and Thing.kind == "patch" and (Command.place or Command.inside) if Thing
    else Command.cm or Command.degrees or Command.seconds
  do: Command
  examples:
    forward 10 cm not 100: forward(cm=10)
    forward not 20: nothing
    go to the pond, not the garage: go_to(thing(name="pond", kind="patch"))

- name: never mind
  when: <Command> (<pause> <oops>)* <pause> <cancel> <at_last>
  do: nothing
  examples:
    do a spin... actually nvm: nothing

- define: not_that
  as: \,? not <number> (<length> | <degrees>)?

- define: taken_back
  as: <Mistake> <other_way>? (<noise> | <mark>)*

- name: another turn
  when: <taken_back> (<Command> | <Angle> | <Plain>) <not_that>? <not (<correcting> <Command>)>
  if: Mistake.do in ("left", "right") and (Command or Mistake).do in ("left", "right")
  do: Mistake.but(do=(Command or Mistake).do, degrees=Command.degrees or Angle or Plain)
  examples:
    left 45, no, right: right(degrees=45)
    right 90 sorry 60: right(degrees=60)
    turn left 45:
      my bad, meant right: undo() + right(degrees=45)
      i meant 30 not 45: undo() + left(degrees=30)
      wrong way! right: undo() + right(degrees=45)

- name: another way
  when: <taken_back> <Command>
  if: >
    Mistake.do in ("forward", "backward") and Command.do in ("forward", "backward")
    and not (Command.seconds or Command.until or Command.cm and not Mistake.cm)
  do: Mistake.but(do=Command.do, cm=Command.cm, speed=Command.speed)
  examples:
    forward 40 cm no wait backwards: backward(cm=40)

- name: another distance, speed or goal
  when: <Mistake> (<amount> <not_that>? | <Speed> | <Goal>)
  if: Mistake.do in ("forward", "backward")
  do: Mistake.but(cm=Distance or Plain, seconds=Duration, speed=Speed, until=Goal)
  examples:
    forward 50cm actually make it 30: forward(cm=30)

- name: another colour or time
  when: <Mistake> <change>? <it>? (<colour> | <Duration> | <Plain>)
  if: Mistake.do == ("lights" if colour else "wait")
  do: Mistake.but(colour=colour, seconds=Duration or Plain)
  examples:
    lights green, no sorry, red: lights("red")

- name: another place
  when: <Mistake> (<in> | <to> | <beside>)? <Thing>
  if: >
    Mistake.do in ("go_to", "face")
    or Mistake.do == "put" and (beside or to or Thing.kind == "patch")
  do: >
    go_to(Thing) if Mistake.place else face(Thing) if Mistake.towards
    else Mistake.but(inside=nothing, beside=Thing) if beside
    else Mistake.but(inside=Thing, beside=nothing)
  examples:
    put it in the pond, sorry, to the garage: >
      put(thing(which="it"), inside=thing(name="garage", kind="patch"))
    go to the pond, no, the garage: go_to(thing(name="garage", kind="patch"))

- name: another block
  when: <Mistake> <Thing>
  # After "put this beside that", either block may be the wrong one.
  if: Mistake.what and not Mistake.beside and Thing.which != "it"
  do: Mistake.but(what=Thing)
  examples:
    grab the parcel, no, the red one: pick_up(thing(colour="red"))

- name: the other way
  when: >
    <Mistake> (<after other_way> | (<go> | <turn>)? <other_way> | the? other one)
    (<correcting>? <pause> (<go> | <turn>)? (<other_way> | other one))?
  if: Mistake.do in ("left", "right", "forward", "backward")
  do: >
    Mistake.swap("left", "right") if Mistake.do in ("left", "right")
    else Mistake.swap("forward", "backward")
  examples:
    turn right, no, your other right: left()
    turn right:
      no, the other way: undo() + left()

- name: another order altogether
  when: <Command as old> (<correcting> <Command as older>)* <correcting> <Command>
  if: old.do != "stop"
  do: Command
  examples:
    spin, no wait, beep: beep()
    stop, sorry, go back: stop() + backward()
