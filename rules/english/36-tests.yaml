# What the robot can check. A Test holds a procedure that answers True or False.

- define: turning_to_face
  as: <after until> <you> <be>* <any> <after face>

- define: tested
  as: >
    <after (<if> | <when> | <until> | <opening> (is | are | r))> <not turning_to_face>
    | <after (<opening> (do | can | have))> <before (<you> (see | <holding>))>

- define: is
  as: <be>* <denial>? <be>*

- name: it senses a wall, a bump or a colour
  when: <tested> <reaching>* <denial>? <sight> <not Noun>
  make: Test = senses(colour or ("wall" if wall else "bump" if bump else "black"), no=denial)

- name: how far the wall is
  when: >
    <tested> <reaching>* (<wall> <ahead>* <be>? <closer> (<Distance> | <Plain>) <ahead>*
    | <closer>? <Distance> away? (of | from | to) <the> <wall> <ahead>*)
  make: Test = wall_within(Distance or Plain, no="not" if closer == 0 else nothing)

- name: where it is
  when: <tested> <you> <is> <reaching>* (<in> | <beside>)? <Thing>
  make: Test = is_at(Thing.but(do="things"), no=denial)

- name: until it is right inside a patch, and not just at its edge
  when: <after (<until> | <when>)> (<you> <be>* <in> | <the>? <floor> <reaching>+) <Thing>
  if: has_things and Thing.colour not in ("black", "white")
  priority: 1
  make: Test = is_at(Thing.but(do="things"))

- name: where a thing is
  when: <tested> (there <is>)? <Thing> <is> <Destination>
  priority: 1
  make: Test = lies_at(Thing.but(do="things"), Destination.inside, Destination.beside, no=denial)

- name: whether there is such a thing
  when: <tested> (there's | theres | there <be>? | <you> can? see) <denial>? <Thing>
  make: Test = lies_at(Thing.but(do="things"), no=denial)

- name: what it holds
  when: <tested> <you> <is> <holding>+ (<Thing> | anything | something)
  make: Test = holds(Thing.but(do="things"), no=denial)

- name: which way it faces
  when: <tested> <you> <is> (facing | pointing | looking) <Heading>
  make: Test = faces(Heading, no=denial)
