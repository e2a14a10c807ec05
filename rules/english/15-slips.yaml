# What stands in the way of an amount: a bracket, or the false start of someone who speaks.

- define: spoken
  as: <before (<digit> | <teens> | <tens>)> <number>

- name: a bracket before an amount
  when: (\( | \[) <before (<pad> x? <number> (<not direction> <any>)? (\) | \]))>
  make: Aside
  examples:
    forward(5): forward(cm=5)
    back [30 cm]: backward(cm=30)

- name: a number that is said again
  when: <spoken> <degrees>? (<hesitation> | <oops>)* <before (<spoken> (<length> | <degrees>))>
  make: Aside
  examples:
    forward six uh two feet: forward(cm=60.96)
    turn thirty no fifty degrees left: left(degrees=50)
    forward two or three feet: nothing

- name: an order that is begun again
  when: >
    (<go> | <turn>) (<direction> | <spoken> <degrees>?)? <hesitation>+ <before (<go> | <turn>)>
    | <at_first> (<go> | <turn>)? <spoken> <degrees>? <before ((<go> | <turn>) <spoken>)>
  make: Aside
  examples:
    turn right uh turn right sixty degrees: right(degrees=60)

- name: a broken word, inside a spoken order
  when: >
    <after (<verb> | <direction> | <spoken> | <hesitation>)> <before unknown> /[a-z]{1,4}/
    <before (<hesitation>* (<spoken> | <degrees> | <length>))>
  make: Aside
  examples:
    turn left sev seventy degrees: left(degrees=70)
