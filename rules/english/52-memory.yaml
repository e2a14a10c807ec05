# Orders that draw on the robot's memory, or add to it. It lasts until Reset.

- name: a taught word
  when: >
    <not after (<verb> | <direction> | <number> | <the> | <to> | <in>)>
    (<do> <the>? <describing>* | <go> <along>* <to>? <the>? <not place>)?
    <taught> <not (<Way> | <Side> | <amount> | <to> <Thing>)>
  do: taught
  examples:
    when I say boogie, spin twice:
      do a boogie: spin() * 2

- name: a name for this place
  when: <first_order> (remember | call | name | save | mark) (this <zone> | here) as? <new>
  if: talking
  do: name_this_place(words)
  examples:
    remember this place as camp: name_this_place("camp")

- name: a name for the robot
  when: <first_order> (your | ur) name is now? <not negation> <new>
  if: talking
  do: take_name(words)
  examples:
    your name is Dave: take_name("Dave")

- name: undo
  when: >
    <opening> ((<oops> | <cancel>) <pause>)* <undo> (<pause> <undo>)*
    (<the> last <number> moves? | both of <them> | <it> (turn | move))?
    <not (<along>* (<to> | <in> | <beside>))>
  if: talking
  do: undo() * (2 if them else number)
  examples:
    undo that: undo()

- name: turn back
  when: <first_order> turn back <again>? <closing>
  if: last.do in ("left", "right")
  do: last.swap("left", "right")
  examples:
    right 30:
      turn back: left(degrees=30)

- name: so many more
  when: <first_order> <that>? <number> <more> (of <them> | of <it> | goes)? <at_last>
  if: >
    last and (them or it or number < 5
    or not (last.cm or last.degrees or last.place or last.what))
  do: last * number
  examples:
    forward 10:
      three more of those: forward(cm=10) * 3

- name: another distance
  when: >
    <first_order> (<go> | <onward> | <do> | add)? <not again>
    (<before (<padding>* <more>)> <amount> | <amount> <more> | <after onward> <amount>) <at_last>
  if: last.do in ("forward", "backward")
  do: forward(cm=Distance or Plain, seconds=Duration).but(do=last.do)
  examples:
    back 30:
      and another 15: backward(cm=15)
      keep going for 15 cm: backward(cm=15)

- name: another angle
  when: >
    <first_order> (<turn> | <onward>)? <not again>
    (<Angle> | <before more> <Plain> | <Plain> <before more>)
    <more>? <at_last>
  if: last.do in ("left", "right")
  do: left(degrees=Angle or Plain).but(do=last.do)
  examples:
    turn left 40 degrees:
      10 degrees more: left(degrees=10)
