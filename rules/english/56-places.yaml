# Going to things, and fetching them. The robot plans the route, and asks if several things fit.
# "has_things" holds only in an arena with patches or blocks.

- define: set_off
  as: >
    (<Speed>? <go>+ | <settle> | <stop> | <do> (a | an)? <describing>* (<go> | <journey>))
    (<along> | <noise> | <Way> | <to> <before along>)* (from <Thing as source>)?

- define: take
  as: >
    <go>? ((<grab> | get | take | pick) <filler>* <Thing>
    | (pick | picking | scoop | lift) <Thing> up)

- name: in "until you hit the blue", "hit the blue" is no order
  when: <before until> <Goal>
  make: nothing

- name: put a thing somewhere
  when: >
    <go>? <put> <noise>* <Thing> <noise>* (and | <belongs>)? (<Destination> | with <Thing as by>)
  if: has_things and Thing.which != "here"
  do: put(Thing, Destination.inside, Destination.beside or by)
  examples:
    take the parcel to the pond: >
      put(thing(name="parcel", kind="block"), inside=thing(name="pond", kind="patch"))

- name: a thing should be somewhere
  when: >
    <opening> ((can | could)? <Thing> <belongs> <Destination> | <Destination> with <Thing>)
  if: has_things
  do: put(Thing, Destination.inside, Destination.beside)
  examples:
    it goes here: put(thing(which="it"), inside=thing(which="here"))

- name: put what was just spoken of somewhere
  when: <carry> <Destination>
  if: has_things and Destination.inside.which != "here"
  do: put(thing(which="it"), Destination.inside, Destination.beside)
  examples:
    drop in the pond: put(thing(which="it"), inside=thing(name="pond", kind="patch"))

- name: come back
  when: >
    <come_back> <not (<to> | <Thing> | <amount> | <bit>)>
    | <after ((<Thing> | <Goal>) \,? <then>+)> back <closing>
  if: talking
  do: come_back()
  examples:
    go to the wall and come back: forward(until="wall") + come_back()
    go to the pond and back: go_to(thing(name="pond", kind="patch")) + come_back()

- name: '"back" after a journey is the way back'
  when: <at_first> <go>? back <at_last>
  if: last.do in ("go_to", "put")
  do: come_back()
  examples:
    go to the pond:
      and back: come_back()

- name: go home
  when: (<set_off> | back) <to>? <spot> | <opening> home time? <closing>
  if: talking and (spot or "start") == "start"
  do: go_home()
  examples:
    go back to the start: go_home()

- name: go to
  when: <set_off> <Destination> ((through | via) <Thing as via>)?
  if: has_things
  do: (go_to(via) if via else nothing) + go_to(Destination.inside or Destination.beside)
  examples:
    park in the garage: go_to(thing(name="garage", kind="patch"))
    head over there: go_to(thing(which="there"))

- name: go to, with no "to"
  when: >
    (<go>? <visit> | try <before (the)> | <go> through
    | <go> <until>? <before (the? <a_patch_name>)>)
    <Thing>
  if: has_things
  do: go_to(Thing)
  examples:
    solve the maze: go_to(thing(kind="patch"))

- name: leave a place, on the way to another
  when: <leave> (<Thing> <before (<pause> <any>)> | <before (<pause> (<go> | <put>))>)
  if: has_things and (not Thing or Thing.kind == "patch")
  do: nothing
  examples:
    leave the pond and beep: beep()

- name: face a thing
  when: (<face> (<to> | at)? | <turn> <to> | (<face> | <turn>) <shunning>) <Thing>
  if: has_things
  do: face(Thing) + (turn_around() if shunning else nothing)
  examples:
    look at the pond: face(thing(name="pond", kind="patch"))
    turn your back on it: face(thing(which="it")) + turn_around()

- name: drive some way towards a thing
  when: (<go> <Way>? | <Way>) <amount> (toward | towards) <Thing>
  if: has_things and (Thing.name or Thing.colour)
  do: face(Thing) + forward(cm=Distance or Plain, seconds=Duration)
  examples:
    go 30 cm towards the pond: face(thing(name="pond", kind="patch")) + forward(cm=30)

- name: fetch a thing
  when: <go>? <fetch> <Thing> (back | over)?
  if: has_things
  do: pick_up(Thing) + come_back()
  examples:
    fetch the parcel: pick_up(thing(name="parcel", kind="block")) + come_back()

- name: pick a thing up
  when: <take> | (push | carry) <Thing> <along>? <before (<then>+ <verb>)>
  if: has_things and Thing.which != "here"
  do: pick_up(Thing)
  examples:
    pick it up: pick_up(thing(which="it"))

- name: close the gripper
  when: (close | shut) <the>? <claw> | <not (<go>? (get | take))> <take>
  do: grab()
  examples:
    close your claw: grab()

- name: let go
  when: open <the>? <claw> | (<release> | leave) <Thing> here? | <put> <Thing> back? (down | off)
  if: Thing.kind != "patch"
  priority: 1
  do: let_go_of(Thing) if has_things and (Thing.name or Thing.colour) else release()
  examples:
    put it down: release()

- name: move a thing, but where?
  when: (<carry> | move) <Thing> <at_last>
  if: has_things and (Thing.kind == "block" or Thing.colour)
  do: ask("Where to?", about=put(Thing))
  examples:
    push the parcel: ask("Where to?", about=put(thing(name="parcel", kind="block")))
