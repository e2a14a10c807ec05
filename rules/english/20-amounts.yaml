# A number and its unit. Each takes in the padding before it: "for about 3 seconds" is a Duration.

- define: count
  as: <pad> of? (<number> \-? (<hesitation> | <more>)* (of? (a | an))? | a | an)

- name: a distance
  when: >
    <count> (<length> | <after number> in <closing>) (and a <fraction>)? <not ((\/ | per) <time>)>
  if: (number or 1) >= 0
  make: Distance = ((number or 1) + (fraction or 0)) * (length or 2.54)
  examples:
    forward 30 cm: forward(cm=30)
    back a metre and a half: backward(cm=150)
    forward 10in: forward(cm=25.4)
    move 10 steps: forward(cm=50)
    go back 2 m/s: nothing

- name: a distance in two units
  when: <count> <length> and? <number as rest> (<length as smaller> | in)
  if: 0 < rest * (smaller or 2.54) < length
  make: Distance = (number or 1) * length + rest * (smaller or 2.54)
  examples:
    forward 1 m 20 cm: forward(cm=120)
    forward 5 ft 6 in: forward(cm=167.64)

- name: a corrected distance keeps its unit
  when: <count> <length> <correcting> <not (<after wait>)> <number as better> <closing>
  if: 0 < better < 10
  make: Distance = better * length
  examples:
    forward 2 m, no, 3: forward(cm=300)
    forward 2 m wait 3: nothing

- name: a time
  when: <count> <time> (and a <fraction>)?
  make: Duration = ((number or 1) + (fraction or 0)) * time
  examples:
    reverse for 2 seconds: backward(seconds=2)

- name: an angle
  when: <count> <degrees> degrees? angle?
  if: (number or 1) >= 0
  make: Angle = (number or 1) * degrees
  examples:
    turn right 45 degrees: right(degrees=45)

- name: part of a turn
  when: <pad> (<number> \-? of? (a | an)? | a? (full | complete | whole)) <revolution>
  if: (number or 0) < 1
  make: Angle = (number or 1) * 360
  examples:
    half a turn to the left: left(degrees=180)
    a full turn to the right: right(degrees=360)

- name: how many times
  when: >
    <pad> (<number> <more>? (times | time | (x | \×) <not number>)
    | <not later> <multiple>
    | (x | \× | <before (\*)> <any as star>) <number> <not (<length> | <degrees> | <time>)>)
  if: not (star and number > 9)
  make: Times = number or multiple
  examples:
    beep 3 times: beep() * 3
    turn left x2: left() * 2

- name: after metres or seconds, a small number may be in those
  when: <after (<big_unit> <any>*)> <pad> <number>
  if: number < 10
  make: nothing
  examples:
    forward 2 m then back 1: nothing

- define: which_one
  as: <after which> <one> <not (\-? (<tens> | <teens> | <big_number> | point))>

- name: a number with no unit
  when: <pad> <not which_one> <number> <not (k | oh | \%)>
  if: number >= 0
  make: Plain = number
  examples:
    forward 25: forward(cm=25)
    the left one: nothing
    left one hundred: left(degrees=100)
    forward -15: nothing
