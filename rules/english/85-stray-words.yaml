# An errand says so much that a few stray words round it leave no doubt, even with no comma.

- define: stray
  as: >
    <not (<meaningful> | <Prose> | <Noun> | <colour> | <wh>
    | no | <then> <any> | (<to> | <in>) <the>)>
    (<Aside> | <any>)

# Not a subject, as in "we go to the beach", "ducks go to the pond" or "Liam go to the pond".
- define: stray_before
  as: >
    <after break>
    (<not (<telling> | <remark> | <before capital> <unknown>)> <before stray> <any as lead>){1,4}
    <not after (to | /.+s/)>

- define: stray_after
  as: <not (<telling> | <to> | <in> | <beside>)> <stray>{1,6} <before break>

- name: stray words round an errand
  when: <stray_before>? <Command> <stray_after>?
  # "Tom put it in the pond" may be an order, or news.
  if: Command.do in ("go_to", "face", "pick_up", "come_back") or Command.do == "put" and not lead
  do: Command
  examples:
    ayup grab the parcel sharpish: pick_up(thing(name="parcel", kind="block"))
    we never grab the parcel: nothing
    ducks go to the pond: nothing
    Liam grab the parcel: nothing

- name: an answer or a lesson can do no harm, whatever led up to it
  when: <start> (<not (<Command> | <cannot>)> <any>)* <Command> <at_last>
  if: Command.do == "reply"
  do: Command
  examples:
    ima show u smth, hup means beep: teach("hup", beep()) + reply("Got it. Try saying hup.")
