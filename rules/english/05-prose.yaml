# Words that look like orders and are not.

- name: keep longer phrases whole
  when: >
    <asking> | <go> <not after doing> | <stop> | <onward> | <topic> | <clear> | start drawing
    | <after wall> <ahead>
  make: nothing

- define: described
  as: <not after (<asking> | <earlier> | <later> | <negation> | <then> | <go> | <Aside>)> <doing>

- define: rest_of_a_name
  as: >
    <after block_name> <not (<capital> | /.+(ly|ish)/)> <unknown>
    <before (<end> | <mark> | <then>)>

- name: an idiom, a move that is only described, or a thing that only sounds familiar
  when: <idiom> | <described> | <rest_of_a_name>
  make: Prose
  examples:
    fetch the parcel trolley: nothing
    yeah right: nothing
    go right through: nothing
    turning left: nothing
    would you mind turning left: left()

- define: way_through
  as: (through | thru | out | out of | via | down) <the>? <passage> <not after a_patch_name>

- name: the way through, on the way to somewhere
  when: >
    <go> <way_through> <before (<pause> <verb>)> | <way_through> <before to>
    | <after a_patch_name> <way_through>
  if: has_things
  make: Aside
  examples:
    go through the door and go to the pond: go_to(thing(name="pond", kind="patch"))
    go through the door: nothing

- name: a hashtag on the end
  when: (<not after (<preamble> <hashtag>* | <then>)> | <before unknown>) <hashtag>
  priority: 1
  make: Tag
  examples:
    "#GoBack then #Beep": backward() + beep()
    "beep #LeftBehind": beep()
    "back 60 #sendit": backward(cm=60)

- name: '"right" that is no turn'
  when: >
    <at_first> (right | rite) then?
    <before ((\, | \! | so | <filler>)+ (<go> | <turn> | <do> | <put> | <asking>))>
    | <start> right then <at_last>
    | <not after (<start> | <go> | <turn> | <towards>)> right (now | away | there)
  make: Aside
  examples:
    right, go forward: forward()
    right then left: right() + left()
    beep right now: beep()
    turn right now: right()
