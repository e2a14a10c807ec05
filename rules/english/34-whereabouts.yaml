# Things that are picked out by other things.

- define: located
  as: (sitting | lying)? (<in> | <beside>) <Thing as where>

# "Put the block on the beach" says where it is to go. These three say where it is now.
- define: that_is_there
  as: <Thing> (that's | thats | (that | which) (is | are)) <located>
- define: sought_there
  as: <after (<to> | <face> at? | <visit> | <grab> | fetch)> <Thing> <located>
- define: leaving_there
  as: <Thing> <located> <before (<along>* (<to> | <in> | <beside>) <Thing> | <pause> <put> <it>)>

- name: a thing that is somewhere
  when: <that_is_there> | <sought_there> | <leaving_there>
  if: not where.which
  make: Thing = Thing.but(beside=where) if beside else Thing.but(inside=where)
  examples:
    pick up the block in the pond: >
      pick_up(thing(kind="block", inside=thing(name="pond", kind="patch")))

- name: a thing from somewhere
  when: <Thing> in? (from | out of | off | off of) <Thing as where>
  make: Thing = Thing if Thing.name or where.which else Thing.but(inside=where)

- name: the block nearest to you, or on the left
  when: >
    <Thing> (that's | thats | that? is)?
    (<which> ((to | from)? (you | u) | away ((to | from) (you | u))?)
    | <after (<the> <adjectives> <Noun> (that's | thats | that? is)?)>
    (on | at) the <which> <screen>? <not (<Noun> | <colour> | of)>)
  make: Thing = Thing.but(which=which)
  examples:
    grab the block on the left: pick_up(thing(kind="block", which="left"))

- name: the bigger of the two
  when: <Thing as first> of (<Thing> | the <number>)
  if: (first.size or first.which) and not (first.name or first.colour)
  make: Thing = (Thing or thing()).but(do="thing", size=first.size, which=first.which)

- name: this block and that block
  when: <not after (<to> | <in> | <beside>)> (<Thing as first> \,?)+ (and | n | & | \+) <Thing>
  if: Thing.kind != "patch" and not Thing.which and not (first.kind == "patch" and first.name)
  make: Thing = first + Thing
  examples:
    grab the red and blue ones: >
      pick_up(thing(colour="red", kind="patch") + things(kind="block", colour="blue"))
