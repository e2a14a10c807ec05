# What a thing is called. A Noun holds a description, such as thing(kind="block").
# Which thing it fits is worked out later, when the robot is about to use it.

- name: a name from the arena
  when: (<Long_name> | <block_name> | <patch_name>) <passage>?
  make: >
    Noun = Long_name or thing(name=block_name
    or patch_name, kind="block" if block_name else "patch")
  examples:
    go to the pond: go_to(thing(name="pond", kind="patch"))

- name: a block or a patch
  when: <block>+ | <shape>? <zone> (of? <zone>)* | <shape> (thing | thingy)? <not one>
  make: Noun = thing(kind="block" if block else "patch", shape=shape)
  examples:
    go to the circle: go_to(thing(kind="patch", shape="round"))

- name: '"one", unless it begins an amount'
  when: >
    (<one> | <after (<size> | <colour> | other)> 1)
    <not (<big_number> | <tens> | <length> | <time> | <degrees> | <more> | point)>
  make: Noun = thing()

- name: several things
  when: <several>
  make: Noun = things(kind=several)

- name: the end of a longer name, as "market" is of "fish market"
  when: <not (<compass> | <direction> | <verb> | <which> | <colour>)> <place>
  make: Noun = thing(name=place)
