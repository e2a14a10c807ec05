# Driving and turning.

- define: going
  as: <before go> <Speed> | <Speed>? (<go> (<hesitation> | on)*)+ <Speed as quickly>?

- define: turning
  as: <Speed>? ((<turn> | <go>) <noise>*)+ \,? <bit>? | <do>

# In "left 20 forward" the amount is the drive's. In "left 20 forward 30" it is not.
- define: unclaimed
  as: <not (<Way> <not (<amount> <not Way> | <amount> <Way> <amount>)>)>

- name: drive
  when: >
    <going>? <Way> <Speed as how>? <bit>?
    (<amount> (<before until> <Goal>)? | (\,? and? <onward>)? <Goal>)?
  if: (go or Speed or how or bit or Goal or Distance or Duration or Plain) != nothing
  do: Way.but(cm=Distance or Plain, seconds=Duration, until=Goal, speed=how or quickly or Speed)
  examples:
    go forward: forward()
    creep back for 2 seconds: backward(seconds=2, speed="slow")
    forward 0 cm: forward(cm=0)
    forward at speed 50: nothing

- name: drive, with the amount first
  when: <going>? (<amount> | <bit>) <Way> <not (<amount> <not Way>)>
  do: Way.but(cm=Distance or Plain, seconds=Duration, speed=quickly or Speed)
  examples:
    20cm forward 10cm back: forward(cm=20) + backward(cm=10)

- name: drive, with no direction
  when: <going> (<amount> | <Goal>) <not (<Side> | <Heading>)>
  do: forward(cm=Distance or Plain, seconds=Duration, until=Goal, speed=quickly or Speed)
  examples:
    drive 1 metre: forward(cm=100)
    drive to the wall: forward(until="wall")

- name: drive as far as it can
  when: <going> <Way>? <forever> | <opening> <bump> <after wall>
  do: (Way or forward()).but(until="bump" if bump else "wall", speed=quickly or Speed)
  examples:
    keep going forever: forward(until="wall")
    crash into the wall: forward(until="bump")

- name: away from the page, up and down a corridor are both ahead
  when: <going> (up | down) <amount>?
  if: not talking
  do: forward(cm=Distance or Plain, seconds=Duration, speed=quickly or Speed)

- name: drive by the compass
  when: >
    <going>? (<Heading> <amount> | <amount> <Heading>)
    | <going> <bit>? <Heading> <not after (corner)> <bit>?
  do: face(Heading) + forward(cm=Distance or Plain, seconds=Duration, speed=quickly or Speed)
  examples:
    drive east 50 cm: face(90) + forward(cm=50)

- name: face by the compass
  when: (<face> | <turn>) at? <Heading>
  do: face(Heading)
  examples:
    face south: face(180)
    turn until you are facing north: face(0)

- name: turn
  when: >
    <turning>? <Side> <not (<Distance> <unclaimed>)> <bit>?
    ((\, | and)? <turn>? <Angle> <not Side> | <Angle> | <Plain> <unclaimed>)? turn?
  if: (turn or go or do or bit or Angle or Plain) != nothing
  do: Side.but(degrees=Angle or Plain)
  examples:
    take a left: left()
    Turn, left.: left()
    to the right, turn 15 degrees: right(degrees=15)
    turn left 90 degrees clockwise: nothing

- name: turn, with the amount first
  when: <turning>? (<the> | to | around)? (<Angle> | <Plain>) (turn | again)? <Side> turn?
  if: Angle or turn or do or Plain % 45 == 0
  do: Side.but(degrees=Angle or Plain)
  examples:
    make a 60 degree turn to your left: left(degrees=60)
    10 left: nothing

- name: several turns
  when: <do>? <number> <Side> turns
  do: Side * number
  examples:
    make two left turns: left() * 2

- name: drive off to one side
  when: >
    <going>? <Side> <Distance> <unclaimed> | <going> <Side> <Plain>
    | <going> (<Distance> | <Plain>) <Side> | <Distance> <before to> <Side>
  if: Distance or talking and Plain % 45 != 0
  priority: 1
  do: Side + forward(cm=Distance or Plain, speed=quickly or Speed)
  examples:
    go left 50 cm: left() + forward(cm=50)
    go right 45: right(degrees=45)

- name: turn, but which way?
  when: >
    <opening> (<not face> <turn> (<Angle> | <Plain> | <bit>)? | <do> <the> <Angle> turn) <at_last>
  if: talking
  do: ask("Left or right?", choices="left, right", about=right(degrees=Angle or Plain))
  examples:
    turn 50 degrees: ask("Left or right?", choices="left, right", about=right(degrees=50))

- name: shorthand
  when: <shorthand> <number> <not (<length> | <degrees>)>
  do: (left(number) if shorthand in ("left", "right") else forward(number)).but(do=shorthand)
  examples:
    F20 L 45: forward(cm=20) + left(degrees=45)
