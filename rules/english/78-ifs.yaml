# Orders that depend on a Test. `do_if` in procedures.py is given steps to choose between.

- define: or_else
  as: <pause> <Else> <pause> (<asking> | <you>)? <Command as other> (<then>+ <Command as other>)*

- name: drive until something happens, then go on
  when: >
    (<Command as drive> <pause>)? (<Moment> <pause> <Command> | <Command> \,? <Moment>)
  if: not drive or drive.but(speed=nothing) in (forward(), backward())
  # "Stop when" needs no stop afterwards, but it does end whatever the robot was doing before.
  do: >
    (Command if Command.do == "stop" and not drive else nothing)
    + (Moment if not drive else drive.but(until=Moment.until) if Moment.until
    else Moment.but(way=drive.do))
    + (nothing if Command.do == "stop" else Command)
  examples:
    stop when you see red: stop() + forward(until="red")
    when you get to the wall turn around: forward(until="wall") + turn_around()
    reverse and when you see blue, stop: backward(until="blue")
    reverse and stop when you're in the pond: >
      drive_until(is_at(things(name="pond", kind="patch")), way="backward")

- name: stop if
  when: >
    (<Command as drive> <pause>)?
    (<Condition> <pause> <Command> | <Command> <Condition>) <not or_else>
  if: >
    Command.do == "stop" and Condition.sight and not Condition.no
    and (drive.do or "forward") in ("forward", "backward")
  do: (drive or stop() + forward()).but(until=Condition.sight)
  examples:
    forward 1 m but stop if you see red: forward(cm=100, until="red")

- name: an errand cannot watch the floor on its way
  when: <Command as errand> <pause> <Command> (<Moment> | <Condition>)
  if: (errand.place or errand.what) and Command.do == "stop" and (Moment.until or Condition.sight)
  make: nothing
  examples:
    go to the pond but stop if you see red: nothing

- name: drive until a test holds
  when: (<Command> | <go>) \,? and? <Ending>
  if: not Command or Command.but(speed=nothing) in (forward(), backward())
  do: drive_until(Ending, way=Command.do)
  examples:
    go forward until you're in the pond: >
      drive_until(is_at(things(name="pond", kind="patch")), way="forward")

- name: if, otherwise
  when: >
    (<Condition> <pause> (<asking> | <you>)? <Command> (<then>+ <Command>)*
    | <Command> <Condition> | <Command> \, <Condition> <before (<pause> (<end> | <Else>))>)
    <or_else>?
  do: do_if(Condition, then=Command, otherwise=other)
  examples:
    if you're on blue, turn right, otherwise beep: >
      do_if(senses("blue"), then=right(), otherwise=beep())
    beep if there's a wall right in front of you: do_if(senses("wall"), then=beep())
