# Orders of a word or two, and answers. `question` holds what the robot has just asked about.

- name: which one? this one
  when: >
    <first_order> (<oops> <pause>)*
    (<in> | <to> | <the>? <one> <be>* | whichever <be> | use | choose)?
    (<Thing> | <the>? <which> | <all> <them>? | <before (<in> | <beside>)> <Destination>)
  if: question.do == "choose"
  do: >
    choose(things() if all
    else Thing or thing(which=which, inside=Destination.inside, beside=Destination.beside))

- name: where to? there
  when: <first_order> (<Destination> | <Thing>)
  if: question.do == "put"
  do: question.but(inside=Destination.inside or Thing, beside=Destination.beside)
  examples:
    push the parcel:
      the pond: put(thing(name="parcel", kind="block"), inside=thing(name="pond", kind="patch"))

# An emoji beside an order in words is only there for show.
- define: for_show
  as: <after (<Command> (<mark> | <noise>)*)> <mark> | <mark> <Command>

# Straight after an order, "to the left" or "in reverse" is more likely to belong to it.
- define: apart
  as: >
    <not after (<not after negation> <Command> but)>
    (<not after Command> | <before (<noise>* <not (backwards)> <direction>)>)

- name: a direction alone
  when: <not for_show> <apart> (<Side> | <Way>) turn? <not (\?)> | <after asking> (<Side> | <Way>)
  do: Side or Way
  examples:
    left right left: left() + right() + left()
    go forward 20 cm right?: nothing
    forward 20 cm in reverse: nothing
    too far left: nothing

- name: an emoji for a trick, or a bare "grab" or "let go"
  when: >
    <not for_show> (<before mark> <trick> (<before mark> <trick as emoji>)* | <grab> | <release>)
  do: beep().but(do=trick) if trick else grab() if grab else release()
  examples:
    💃: dance()
    dance for us 💃: dance()
    grab: grab()
    "let it go #frozen #afraid": nothing

- name: a shape alone
  when: >
    (<opening> | <after (<later> | <earlier> | <negation>)>)
    <the>? <Distance>? <Drawing>
    (\,? <sides>* <Distance as side> <sides>*)?
  if: not (has_things and the == "the")
  do: Drawing.but(cm=side or Distance)
  examples:
    square, side length 15 cm: square(cm=15)
    drive to the white house: nothing

- name: wait
  when: >
    <at_first> (<wait> <pause>)+ <end> | <after (\, | <then>)> <wait> <before (\, | <then> | <end>)>
  do: wait()
  examples:
    forward, wait, then back: forward() + wait() + backward()

- name: whoa
  when: <start> ((<whoa> | <cancel>) <pause>)+ <end>
  if: last or question
  do: wait()

- define: loose
  as: <not (<meaningful> | <telling> | <Noun> | <colour> | <then>)> <any>

# Before "the crate to the pier", one more word is likely a verb, unless it ends as "moved" does.
- define: some_verb
  as: <not (<Thing> | <remark> | /.+(ed|ing|s)/)> <loose> <before (<Thing>? <along>* <to>)>

- name: a block and its place
  when: >
    (<opening> (<some_verb> | <go>)? | <after Command>) <Thing>
    (<Destination> | <mark>? <before (<the>? <a_patch_name>)> <Thing as where>)
    (<not (\?)> | <after (<Command> <any>*)>)
  if: >
    has_things and Thing.which != "here"
    and not (Thing.kind == "patch" and (Thing.name or Thing.shape))
  do: put(Thing, Destination.inside or where, Destination.beside)
  examples:
    parcel to the pond: >
      put(thing(name="parcel", kind="block"), inside=thing(name="pond", kind="patch"))

- name: a block and its place, in a post that asks for something
  when: >
    <at_first> <before (<any>* <request>)>
    <loose>{0,5} <Thing> <loose>{0,4} <Destination> <loose>{0,4} <closing>
  if: has_things and Thing.kind == "block" and Destination.inside.which != "here"
  do: put(Thing, Destination.inside, Destination.beside)
  examples:
    the parcel needs shifting into the pond: >
      put(thing(name="parcel", kind="block"), inside=thing(name="pond", kind="patch"))
    someone should get the parcel to the pond one day: nothing

- name: a place alone
  when: >
    <not after (<correcting> next? | but)> (<opening> <some_verb>? | <after Command>)
    <along>* (<to> | through) <Thing>
  if: has_things and (Thing.name or Thing.colour)
  do: go_to(Thing)
  examples:
    to the pond!: go_to(thing(name="pond", kind="patch"))
