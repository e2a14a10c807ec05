# Every order has been found by now. Beside one that leaves no doubt, more can be let pass.

# A clause that holds no order, and does not look as though it was meant to.
- define: idle_clause
  as: >
    <not (<noise>* (<then> | <verb> <along>* (<to> | <the>) | <Thing> <Destination>))>
    <not (<oops> <pause> <before the> <Thing>)>
    (<not (<Command> | <unfinished> | <risky> | <number> | <length> | <degrees>
    | <not (too | not)> <cannot> | <cancel> | <mark>
    | <negation> <noise>* (<it> | <break>))> (<Prose> | <Aside> | <any>)){1,10}

- name: idle clauses round a sure order
  when: >
    (<after break> ((<idle_clause> (<not (\:)> <mark>)+)+ | <noise>* too (much | far))
    (<noise> | <asking>)*)? <Command>
    (<noise>* <mark>+ <idle_clause> <before break>)*
  if: >
    Command.cm or Command.degrees
    or Command.do in ("go_to", "go_home", "face", "pick_up", "put", "undo", "reply")
  do: Command
  examples:
    that will not do, back 15: backward(cm=15)
    too far go back 15: backward(cm=15)
    go to the moon, back 15: nothing
    "never try this: back 15": nothing
    go to the pond, no don't: nothing
    back 15, actually the pond: nothing
