# The smallest mistake that gives each code. generate.py puts each through the compiler for errors.md.
# Unless it has a `pack:` section, it is in a pack that extends lingering-effects.

unreadable: |
  pages:
    welcome: {file: welcom.md}
outside-pack: |
  pages:
    welcome: {file: ../notes.md}
too-big: |
  tables:
    luck:
      roll: 5000000d6
      rows: {range: 1+}
yaml-tab: "tags:\n\tcurse:\n"
yaml-colon: |
  tags:
    curse:
      description: Beware: it spreads.
yaml-comma: |
  tags:
    curse: {description: Old, and hungry.}
yaml-bracket: |
  tags:
    curse:
      description: [[withered]] is one.
yaml-layout: |
  tags:
    curse:
      name: Curse
     description: Old magic.
no-pack: |
  tags:
    curse:
unknown-pack: |
  pack:
    id: fen
    extends: lingering-efects
duplicate-key: |
  conditions:
    rot:
      duration: 1 day
      duration: 2 days
duplicate-id: |
  tags:
    old-curse:
    Old Curse:
unknown-key: |
  conditions:
    rot:
      duraton: 1 day
missing-key: |
  conditions:
    rot:
      recovery: {event: long_rest, check: save.con}
conflicting-keys: |
  penalties:
    dazed:
      effects: {affects: attack, add: -1, roll: disadvantage}
wrong-kind: |
  conditions:
    - rot
bad-id: |
  tags:
    witch's curse:
unknown-name: |
  penalties:
    clumsy:
      effects: {affects: skill.steatlh, add: -2}
ambiguous-name: |
  conditions:
    grey-rot: {name: Rot}
    black-rot: {name: Rot}
    plague: {holds: Rot}
bad-formula: |
  values:
    grit:
      formula: level +
single-equals: |
  conditions:
    down:
      while: hp = 0
wrong-type: |
  conditions:
    down:
      while: hp + 1
division-by-zero: |
  values:
    grit:
      formula: level / 0
not-known-here: |
  values:
    grit:
      formula: level + self.stage
no-such-field: |
  rules:
    bad-dreams:
      event: sleep
      when: event.amount > 3
      do: {tell: A nightmare.}
not-a-roll: |
  penalties:
    limp:
      effects: {affects: speed, roll: disadvantage}
not-stored: |
  rules:
    wasting:
      event: long_rest
      do: {change: con_mod, by: -1}
bad-number: |
  conditions:
    rot:
      stages: 0
bad-time: |
  conditions:
    rot:
      duration: 3
bad-range: |
  tables:
    luck:
      roll: d6
      rows:
        - {range: 6-1, text: Nothing.}
table-gap: |
  tables:
    luck:
      roll: d6
      rows:
        - {range: 1-2, text: Bad.}
        - {range: 4-6, text: Good.}
table-overlap: |
  tables:
    luck:
      roll: d6
      rows:
        - {range: 1-3, text: Bad.}
        - {range: 3-6, text: Good.}
unreachable-row: |
  tables:
    luck:
      roll: 2d6
      rows:
        - {range: 1, text: Bad.}
        - {range: 2-12, text: Good.}
list-too-long: |
  changes:
    slots:
      lingering:
        chart: {size: 8, die: d6}
cycle: |
  conditions:
    fever: {holds: chills}
    chills: {holds: fever}
cause-tie: |
  conditions:
    rot: {tags: lingering, cause: {type: acid}}
    itch: {tags: lingering, cause: {type: acid}}
bad-step: |
  examples:
    a-hit:
      steps:
        - {add: mira}
        - {event: damage, amount: 3}

yaml-comment: |
  tags:
    curse:
      description: The witch's #1 trick.
no-end: |
  conditions:
    rot:
      effects: {affects: speed, add: -5}
no-treatment: |
  conditions:
    rot: {tags: lingering, duration: 1 day}
treats-nothing: |
  tags:
    curse:
  treatments:
    exorcism: {treats: curse}
self-trigger: |
  rules:
    thin-skin:
      event: damage
      do: {damage: 1}
unused-cause: |
  conditions:
    rot: {cause: {type: acid}, duration: 1 day}
