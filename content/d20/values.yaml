values:
  level: {default: 1}

  str: {name: Strength, default: 10}
  dex: {name: Dexterity, default: 10}
  con: {name: Constitution, default: 10}
  int: {name: Intelligence, default: 10}
  wis: {name: Wisdom, default: 10}
  cha: {name: Charisma, default: 10}

  str_mod:
    name: Strength modifier
    formula: floor((str - 10) / 2)
  dex_mod:
    name: Dexterity modifier
    formula: floor((dex - 10) / 2)
  con_mod:
    name: Constitution modifier
    formula: floor((con - 10) / 2)
  int_mod:
    name: Intelligence modifier
    formula: floor((int - 10) / 2)
  wis_mod:
    name: Wisdom modifier
    formula: floor((wis - 10) / 2)
  cha_mod:
    name: Charisma modifier
    formula: floor((cha - 10) / 2)

  max_hp: {name: maximum hit points, default: 10, min: 0}
  hp: {name: hit points, default: max_hp, min: 0, max: max_hp}
  ac: {name: Armour Class, default: 10}
  speed: {default: 30, min: 0}
  npc: {name: a non-player character, default: false}

  # Nobody has these. An event's amount passes through them, so that effects can modify it.
  damage_dealt: {amount: true, min: 0}
  damage_taken: {amount: true, min: 0}
  healing: {name: healing received, amount: true, min: 0}
  rest_healing: {name: hit points regained by resting, amount: true, min: 0}

facts:
  creature_in_reach:
    name: another creature is within reach
    wording: {not: no other creature is within reach}
  has_materials: {name: the right materials are at hand}
