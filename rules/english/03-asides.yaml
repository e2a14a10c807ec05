# What can be put aside at once. An Aside is ignored. Prose is not understood, so it keeps the
# robot still, unless it turns out to be part of a remark.

- name: a courtesy
  when: <not (<start> <cannot> <end> | <later> <doing>)> <courtesy>
  make: Aside
  examples:
    when you get a sec, beep: beep()

- name: the numbers of a list
  when: >
    <after (<start> | <newline> | <start> 1 \. <any>+)> <item> \. <not (<end> | <number>)>
    | <not after (\( (<not (\))> <any>)*)> <item> \)
    | <after (<start> | <start> \( <item> \) <any>+)> \( <item> \)
  make: Aside
  examples:
    1. forward 2. left: forward() + left()
    (1) forward (2) left: forward() + left()

- name: a numbered step, or a team's number
  when: >
    <before (<any>* step 2)> step 1 | <after (step 1 <any>+)> step <item> | (team | group) <number>
  make: Aside
  examples:
    step 1 reverse step 2 beep: backward() + beep()

- name: stop doing that, whatever it is
  when: (<stop> | quit) /.+ing/ (<not (<mark> | then | and)> <any>)*
  do: stop()
  examples:
    stop going forward: stop()
    stop following the line and beep: stop() + beep()

- name: a name of several words, such as "pencil case", is nothing else
  when: <not (<colour> | <any> <after (<patch_name> | <block_name>)>)> (<patch_name> | <block_name>)
  make: Long_name = thing(name=patch_name or block_name, kind="patch" if patch_name else "block")
