# "No" takes an order back. A Mistake holds that order, for the next file to mend.
# If the order was in the last post, it has been done, so it must be undone first.

- define: correcting
  as: (<noise> | <mark>)* ((<oops> | <cancel>) (<noise> | <mark> | wrong way)*)+

- name: a mistake in this post
  when: >
    <Command> (<correcting> | \* | <before (<pause> <Command> (\* | actually) <at_last>)> <pause>)
  if: Command.do != "stop"
  make: Mistake = Command

- name: a mistake in the last post
  when: >
    <start> <mention>* (<correcting> | \* <before (<amount> | <Angle>)>)
    | <at_first> (<go> | <turn>)? <other_way>
  if: last
  make: Mistake = undo() + last

- name: the other way, with nothing to take back
  when: <at_first> (<go> | <turn>) <other_way>
  do: turn_around()
  examples:
    turn the other way: turn_around()

- name: this, not that
  when: >
    <at_first> (<Command> \,? not <Command as wrong> | not <Command as wrong> <pause> <Command>)
    <at_last>
  if: wrong.do == last.do and Command in (left(), right(), forward(), backward())
  do: undo() + last.but(do=Command.do)
  examples:
    right 30:
      left not right: undo() + left(degrees=30)
