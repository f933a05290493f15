# Each sentence with the keys that it stands for, and some that are refused with the word at fault.
# The tests hold the two forms to the same table, and docs/sentences.md is written from this file.

- title: Rolls
  key: effects
  about: >-
    A *roll* is an attack, a save, a check or a skill. What affects a kind of roll affects all that are
    part of it, so Dexterity checks include Stealth. `You`, `the creature` and `the target` all mean
    whoever has the condition, and may be left out.
  works:
    Disadvantage on attack rolls: {effects: {affects: attack, roll: disadvantage}}
    −2 to Athletics and Stealth checks:
      effects: {affects: [skill.athletics, skill.stealth], add: -2}
    You have disadvantage on Wisdom (Perception) checks and saving throws.:
      effects: {affects: [skill.perception, save], roll: disadvantage}
    Disadvantage on Constitution checks and saving throws:
      effects: {affects: [check.con, save.con], roll: disadvantage}
    Disadvantage on Constitution checks and all saving throws:
      effects: {affects: [check.con, save], roll: disadvantage}
    The creature has advantage on STR and DEX saves.:
      effects: {affects: [save.str, save.dex], roll: advantage}
    You take a −1 penalty to melee attacks, initiative and tool checks.:
      effects: {affects: [attack.melee, initiative, tool], add: -1}
    Disadvantage on Dexterity-based skill checks:
      effects: {affects: [skill.acrobatics, skill.sleight_of_hand, skill.stealth], roll: disadvantage}
    Subtract 1d4 from death saving throws.: {effects: {affects: save.death, add: -1d4}}
    Disadvantage on all saves except death saves:
      effects: {affects: [save.str, save.dex, save.con, save.int, save.wis, save.cha], roll: disadvantage}
    Disadvantage on your next attack roll:
      effects: {affects: attack, roll: disadvantage}
      triggers: {roll: attack, do: end}
    −1 to all d20 rolls: {effects: {affects: [attack, save, check], add: -1}}
    −1 to hit: {effects: {affects: attack, add: -1}}
    Your Wisdom saves are made with disadvantage.: {effects: {affects: save.wis, roll: disadvantage}}
    +2 to Intimidation, −2 to Persuasion:
      effects: [{affects: skill.intimidation, add: 2}, {affects: skill.persuasion, add: -2}]
    You automatically fail Strength saving throws.: {effects: {affects: save.str, roll: fail}}
    You cannot make ranged attacks.: {effects: {affects: attack.ranged, roll: forbid}}
    Attack rolls against you have advantage.:
      effects: {affects: attack, roll: advantage, against: true}
    Attackers have disadvantage against you.:
      effects: {affects: attack, roll: disadvantage, against: true}
  refused:
    Disadvantage on Dexterity saves and ability checks: ability checks
    Disadvantage on Strength (Stealth) checks: Strength
    Disadvantage on Charisma checks except Intimidation: except

- title: Values
  key: effects
  about: A *value* is a number on the character sheet. It returns to normal when the condition ends.
  works:
    Your speed is halved.: {effects: {affects: speed, multiply: 1/2}}
    Your walking speed is reduced by 10 feet.: {effects: {affects: speed, add: -10}}
    Speed is reduced to 5 ft.: {effects: {affects: speed, at_most: 5}}
    You cannot move.: {effects: {affects: speed, set: 0}}
    −2 AC: {effects: {affects: ac, add: -2}}
    Your Strength and Dexterity are reduced by 2.: {effects: {affects: [str, dex], add: -2}}
    Your hit point maximum is reduced by 25%.: {effects: {affects: max_hp, multiply: 3/4}}
    Your hit point maximum is reduced by your level.: {effects: {affects: max_hp, add: -level}}
    Your hit point maximum is reduced by 1d6.:
      vars: {max_hp_lost: {type: number, name: maximum hit points lost, default: 1d6}}
      effects: {affects: max_hp, add: -self.max_hp_lost}
    Your passive Perception is reduced by 5.: {effects: {affects: passive_perception, add: -5}}
    Your carrying capacity is halved.: {effects: {affects: carrying_capacity, multiply: 1/2}}
    Your Charisma drops by 4 (minimum 1).:
      effects: [{affects: cha, add: -4}, {affects: cha, at_least: 1}]
    Max HP −20%: {effects: {affects: max_hp, multiply: 4/5}}
    Your Intelligence cannot exceed 8.: {effects: {affects: int, at_most: 8}}
  refused:
    Your reach is reduced by 5 feet.: reach
    You cannot take reactions.: reactions

- title: Damage and healing
  key: effects
  about: Two resistances to the same damage count once, and so do two vulnerabilities.
  works:
    Vulnerable to fire damage:
      effects: {affects: damage_taken, multiply: 2, group: vulnerability, when: event.type == 'fire'}
    You have resistance to cold and acid damage.:
      effects:
        affects: damage_taken
        multiply: 1/2
        group: resistance
        when: event.type in ['cold', 'acid']
    You are immune to poison damage.:
      effects: {affects: damage_taken, set: 0, when: event.type == 'poison'}
    You take an extra 1d4 damage from fire.:
      effects: {affects: damage_taken, add: 1d4, when: event.type == 'fire'}
    Resistant to all damage except psychic:
      effects: {affects: damage_taken, multiply: 1/2, group: resistance, when: event.type != 'psychic'}
    You deal half damage.: {effects: {affects: damage_dealt, multiply: 1/2}}
    −2 to attack and damage rolls: {effects: {affects: [attack, damage_dealt], add: -2}}
    Healing you receive is halved.: {effects: {affects: healing, multiply: 1/2}}
    You can't regain hit points.: {effects: {affects: [healing, rest_healing], set: 0}}
    You don't regain hit points from long rests.: {effects: {affects: rest_healing, set: 0}}
    You cannot be healed by magic.: {effects: {affects: healing, set: 0, when: event.magic != none}}
  refused:
    You are immune to poison.: poison
    You take an extra 1d4 fire damage.: fire
    Resistant to nonmagical damage: nonmagical

- title: Other conditions
  key: effects
  about: >-
    A condition that you *are* or *have* lasts just as long as this one. One that you are given for a
    time, or that has an end of its own, is gained once and then goes its own way.
  works:
    You are poisoned.: {holds: poisoned}
    The target has the blinded and deafened conditions.: {holds: [blinded, deafened]}
    You have two levels of exhaustion.: {holds: {id: exhaustion, stages: 2}}
    You gain one level of exhaustion.:
      triggers: {event: gained, do: {inflict: exhaustion, stage: 1}}
    You fall prone.: {triggers: {event: gained, do: {inflict: prone}}}
    You cannot be charmed or frightened.: {immune: [charmed, frightened]}
    You are immune to disease.: {immune: disease}
  refused:
    You are poisoned or blinded.: or
    When you take damage, the target is stunned.: target

- title: Only sometimes
  key: effects
  about: >-
    What Scarbook tracks, it tests for itself. Anything else becomes a *fact*: a yes or no that the game
    master answers, and is reminded of whenever it would matter.
  facts:
    swimming: you are swimming
    in_direct_sunlight: you are in direct sunlight
    against_poison: the roll is against poison
    to_balance: the roll is made to balance
    is_weapon_attack: the roll is a weapon attack
    from_melee_attack: the damage comes from a melee attack
    wearing_boots: you are wearing boots
  works:
    −2 to attacks while you are frightened:
      effects: {affects: attack, add: -2, when: has('frightened')}
    Disadvantage on saves while below half your hit points:
      effects: {affects: save, roll: disadvantage, when: hp < max_hp * 1/2}
    Disadvantage on Athletics checks while swimming:
      effects: {affects: skill.athletics, roll: disadvantage, when: swimming}
    While in direct sunlight, you have disadvantage on attacks and your speed is halved.:
      effects:
        - {affects: attack, roll: disadvantage, when: in_direct_sunlight}
        - {affects: speed, multiply: 1/2, when: in_direct_sunlight}
    You are frightened while swimming.: {holds: {id: frightened, when: swimming}}
    Your speed is halved unless you are wearing boots.:
      effects: {affects: speed, multiply: 1/2, when: not wearing_boots}
    Disadvantage on Perception checks that rely on sight and on ranged attack rolls:
      effects:
        - {affects: skill.perception, roll: disadvantage, when: needs_sight}
        - {affects: attack.ranged, roll: disadvantage}
    Advantage on saving throws against poison:
      effects: {affects: save, roll: advantage, when: against_poison}
    Disadvantage on Dexterity checks made to balance:
      effects: {affects: check.dex, roll: disadvantage, when: to_balance}
    −2 to melee attack and damage rolls:
      effects:
        - {affects: attack.melee, add: -2}
        - {affects: damage_dealt, add: -2, when: from_melee_attack}
    Your melee attacks deal half damage.:
      effects: {affects: damage_dealt, multiply: 1/2, when: from_melee_attack}
    −1 to melee weapon attacks: {effects: {affects: attack.melee, add: -1, when: is_weapon_attack}}
  refused:
    Disadvantage on attacks and Perception checks that rely on sight: attacks and Perception checks
    Your speed is halved and you have −2 AC while swimming.: you have −2 AC while swimming
    −2 to attacks while frigtened: frigtened

- title: Things that happen
  key: effects
  about: >-
    Say when, and then what, in either order. Any of [the actions](#actions) will do. Times count from
    when the condition was gained, dawn and morning are 6:00, dusk and evening 18:00, and night is
    midnight. Something that you do and Scarbook cannot see, such as telling a lie, becomes an *event*
    for the game master to announce, unless its words name something that the packs declare: then
    `check` gives the event to declare, if that is what you mean. A value that *is reduced* or *decreases* comes back when the
    condition ends; what you *lose*, or what *is permanently reduced*, does not.
  facts: {against_fear: {name: the roll is against fear}}
  events:
    tell_a_lie: {wording: {when: when you tell a lie}}
    use_the_dash_action: {wording: {when: when you use the Dash action}}
    an_ally_drops_to_0_hit_points: {wording: {when: when an ally drops to 0 hit points}}
  works:
    Take 1d6 necrotic damage every day.: {triggers: {every: 1 day, do: {damage: 1d6, type: necrotic}}}
    At the start of each of your turns, you take 2 (1d4) fire damage.:
      triggers: {event: turn_start, do: {damage: 1d4, type: fire}}
    Gain a level of exhaustion after each long rest.:
      triggers: {event: long_rest, do: {inflict: exhaustion, stage: 1}}
    Your hit point maximum decreases by 1d4 each day at dawn.:
      triggers: {at: dawn, do: {change: max_hp, by: -1d4, tied: true}}
    Every week, your Strength is permanently reduced by 1.:
      triggers: {every: 1 week, do: {change: str, by: -1}}
    When this condition ends, your Strength is reduced by 1.:
      triggers: {event: lost, do: {change: str, by: -1}}
    When you take damage or enter combat, you fall prone.:
      triggers: {event: [damage, start_of_combat], do: {inflict: prone}}
    After 3 days, you die.: {triggers: {after: 3 days, do: {inflict: dead}}}
    Whenever you take fire damage, you are frightened for 1 minute.:
      triggers:
        event: damage
        when: event.type == 'fire'
        do: {inflict: frightened, duration: 1 minute}
    When you take 10 or more damage, make a DC 12 Constitution save or fall prone.:
      triggers:
        event: damage
        when: event.amount >= 10
        do: {check: save.con, dc: 12, failure: {inflict: prone}}
    When you take damage, take 1 psychic damage.:
      triggers: {event: damage, when: not event.ongoing, do: {damage: 1, type: psychic}}
    Once a day, when you fail a Dexterity save, you fall prone.:
      triggers: {roll: save.dex, when: roll.success == false, limit: once a day, do: {inflict: prone}}
    When you drop to 0 hit points, gain a level of exhaustion.:
      triggers: {drops: hp, to: 0, do: {inflict: exhaustion, stage: 1}}
    1d4 acid damage each time you take an action:
      triggers: {event: action, do: {damage: 1d4, type: acid}}
    The first time each day that you are hit by an attack, you fall prone.:
      triggers: {event: attack, when: event.hit, limit: once a day, do: {inflict: prone}}
    At the start of combat, make a DC 13 Wisdom save or be frightened for 1 minute.:
      triggers:
        event: start_of_combat
        do: {check: save.wis, dc: 13, failure: {inflict: frightened, duration: 1 minute}}
    When you suffer a critical hit, you are stunned for 1 round.:
      triggers: {event: attack, when: event.critical, do: {inflict: stunned, duration: 1 round}}
    When you miss with an attack, you fall prone.:
      triggers: {event: attack, as: by, when: not event.hit, do: {inflict: prone}}
    When you roll a natural 1 on a saving throw, take 1 damage.:
      triggers: {roll: save, when: roll.natural == 1, do: {damage: 1}}
    When you tell a lie, take 1d6 psychic damage.:
      triggers: {event: tell_a_lie, do: {damage: 1d6, type: psychic}}
    When you tell a lie, you have −2 to all checks for 1 hour.:
      triggers: {event: tell_a_lie, do: {effects: {affects: check, add: -2}, duration: 1 hour}}
    You are blinded for 1 round whenever you take radiant damage.:
      triggers:
        event: damage
        when: event.type == 'radiant'
        do: {inflict: blinded, duration: 1 round}
    When you are knocked prone, take 1d6 damage.: {triggers: {rises: prone, do: {damage: 1d6}}}
    When you catch a disease, you fall prone.: {triggers: {rises: disease, to: 1, do: {inflict: prone}}}
    When an ally drops to 0 hit points, you fall prone.:
      triggers: {event: an_ally_drops_to_0_hit_points, do: {inflict: prone}}
    Additionally, after using the Dash action, make a DC 10 Dexterity save to avoid falling prone.:
      triggers: {event: use_the_dash_action, do: {check: save.dex, dc: 10, failure: {inflict: prone}}}
    If you fail a saving throw against fear, you fall prone.:
      triggers: {roll: save, when: against_fear and roll.success == false, do: {inflict: prone}}
    When you attack, take 1 damage.: {triggers: {event: attack, as: by, do: {damage: 1}}}
    When you are hit by a melee attack, you fall prone.:
      triggers:
        event: attack
        when: event.hit and event.attack_kind == 'melee'
        do: {inflict: prone}
    Every hour, roll a d6. On a 1 or 2, you fall prone.:
      triggers: {every: 1 hour, do: {if: 1d6 <= 2, then: {inflict: prone}}}
    Each dawn, there is a 25% chance that it ends.:
      triggers: {at: dawn, do: {if: 1d100 <= 25, then: end}}
    Every day, you fall unconscious for 1 hour or until you take damage.:
      triggers: {every: 1 day, do: {inflict: unconscious, duration: 1 hour, until: damage}}
    Every hour, gain a level of exhaustion until this condition ends.:
      triggers: {every: 1 hour, do: {inflict: exhaustion, stage: 1, tied: true}}
    At dawn, lose a level of exhaustion gained in this way.:
      triggers: {at: dawn, do: {improve: exhaustion, by: 1, tied: true}}
    Each day that you do not tell a lie, take 1 damage.:
      triggers: {every: 1 day, without: tell_a_lie, do: {damage: 1}}
    When you take an action, make a DC 15 Constitution save or lose the action.:
      triggers:
        before: action
        do: {check: save.con, dc: 15, failure: [{tell: "{who} loses the action."}, cancel]}
  refused:
    When you take damage, the spell is lost.: is
    Every hour, roll a d6. On a 1, you fall prone. On a 6, you die.: "6"
    Take 1d6 damage when you are wounded.: wounded
    When you spread a disease, you fall prone.: disease
    When you tell a lie, your Charisma is reduced by 1.: When
    When you take damage, your speed is halved.: your speed is halved
    Take 1d4 damage for 3 rounds.: Take 1d4 damage
    Make a DC 12 Constitution save or take 1d4 damage every hour.: every hour

- title: Actions
  key: do
  about: These also go under `do`, `success` and `failure`, as in the row of a table.
  works:
    Take 2d6 fire damage and fall prone.: [{damage: 2d6, type: fire}, {inflict: prone}]
    Take psychic damage equal to your level.: {damage: level, type: psychic}
    Prone: {inflict: prone}
    Stunned until end of next turn:
      {inflict: stunned, duration: until the end of your next turn}
    Your speed is halved and you have −2 to attacks for 1 minute.:
      effects: [{affects: speed, multiply: 1/2}, {affects: attack, add: -2}]
      duration: 1 minute
    Gain 5 temporary hit points.: {temp_hp: 5}
    Regain 1d4 hit points.: {heal: 1d4}
    Lose 1 point of Constitution.: {change: con, by: -1}
    You are blinded and deafened for 1d4 rounds.:
      - {inflict: blinded, duration: 1d4 rounds}
      - {inflict: deafened, duration: 1d4 rounds}
    You are charmed until you take damage.: {inflict: charmed, until: damage}
    Lose a level of exhaustion.: {improve: exhaustion, by: 1}
    You are no longer poisoned.: {remove: poisoned}
    You fall prone unless you succeed on a DC 12 Dexterity save.:
      {check: save.dex, dc: 12, failure: {inflict: prone}}
    Roll a d6. On a 1, you fall prone; otherwise, take 1 damage.:
      {if: 1d6 == 1, then: {inflict: prone}, else: {damage: 1}}
    Lose 1d4 Strength and 1 Dexterity.: [{change: str, by: -1d4}, {change: dex, by: -1}]
    It starts over.: restart
    The condition ends.: end
    Make a DC 13 Wisdom save. On a failure, you are stunned for 1 round. If you fail by 5 or more, you die.:
      check: save.wis
      dc: 13
      failure: {inflict: stunned, duration: 1 round}
      failure_by_5: {inflict: dead}
    Make a DC 14 Dexterity save, taking 2d6 acid damage on a failure, or half as much on a success.:
      check: save.dex
      dc: 14
      failure: {damage: 2d6, type: acid}
      success: {damage: (2d6) / 2, type: acid}
  refused:
    Drop your weapon.: your

- title: Stages
  key: effects
  stages: 3
  about: A condition with `stages` can get worse and better. Each stage has `effects` of its own.
  works:
    It worsens every 2 days.: {triggers: {every: 2 days, do: worsen}}
    After each long rest, make a DC 12 Constitution save. On a failure, it worsens. On a success, it improves.:
      triggers: {event: long_rest, do: {check: save.con, dc: 12, failure: worsen, success: improve}}
    Your hit point maximum is reduced by your level per stage.:
      effects: {affects: max_hp, add: -level * self.stage}
    Lose 1 hit point per stage every hour.: {triggers: {every: 1 hour, do: {change: hp, by: -self.stage}}}
    −2 per stage to all checks: {effects: {affects: check, add: -2 * self.stage}}

- title: How it ends
  key: recovery
  about: >-
    These go under `recovery` or `duration`. Join several with `or`. A *treatment* is a cure that someone
    applies when they choose. A check with no time becomes one, and so does any name that is new.
    After `until you`, new words become an event.
  events:
    return_the_coin: {wording: {when: when you return the coin}}
  works:
    DC 13 Constitution save after each long rest:
      recovery: {event: long_rest, check: save.con, dc: 13}
    Wisdom saving throw (DC 15) at the end of each of your turns:
      recovery: {event: turn_end, check: save.wis, dc: 15}
    DC 14 Constitution save every day; two successes in a row end it:
      recovery: {every: 1 day, check: save.con, dc: 14, successes: 2, in_a_row: true}
    DC 12 Constitution save every dawn, two in a row:
      recovery: {at: dawn, check: save.con, dc: 12, successes: 2, in_a_row: true}
    Three successful DC 12 Constitution saves, one each dawn:
      recovery: {at: dawn, check: save.con, dc: 12, successes: 3}
    DC 15 Constitution save daily; after three failures, you die:
      recovery: {every: 1 day, check: save.con, dc: 15, failures: 3, after_failures: {inflict: dead}}
    DC 18 Constitution save every hour; the DC drops by 1 each time:
      recovery: {every: 1 hour, check: save.con, dc: 18, dc_change: -1}
    1d4 days: {duration: 1d4 days}
    1d10 × 10 hours: {duration: 1d10 * 10 hours}
    until you regain all your hit points:
      triggers: {event: [heal, regain], when: hp >= max_hp, do: end}
    an action to douse the flames:
      treatments: {douse-the-flames: {name: Douse the flames, description: It takes an action.}}
    until you finish a short or long rest: {until: [short_rest, long_rest]}
    three long rests: {recovery: {event: long_rest, tally: 3}}
    1 hour or until you take damage: {duration: 1 hour, until: damage}
    until the end of combat: {until: combat_end}
    until magically healed: {triggers: {event: heal, when: event.magic != none, do: end}}
    magical healing: {triggers: {event: heal, when: event.magic != none, do: end}}
    permanent: {intended: no-end, wording: {ends: never}}
    3 days of rest or any healing: {recovery: {event: day_of_rest, tally: 3}, until: heal}
    1d4 days of rest:
      vars: {needed: {type: number, name: number needed, default: 1d4}}
      recovery: {event: day_of_rest, tally: self.needed}
    DC 15 Medicine check, then 3 days of rest:
      vars: {treated: false}
      recovery: {event: day_of_rest, tally: 3, when: self.treated}
      treatments:
        treat-example: {check: skill.medicine, dc: 15, success: {set: self.treated, to: true}}
    a week of rest: {recovery: {event: day_of_rest, tally: 7}}
    lesser restoration or an antidote: {treatments: {lesser-restoration: {}, antidote: {}}}
    until you return the coin: {until: return_the_coin}
    until the bone is set: {treatments: {the-bone-is-set: {name: The bone is set}}}
    DC 15 Survival check:
      treatments: {treat-example: {check: skill.survival, dc: 15}}
  refused:
    DC 13 Constitution save: DC 13 Constitution save
    a lnog rest: lnog

- title: A time of its own
  key: effects
  about: If every effect gives the same time, that is the condition's duration. If not, each ends by itself.
  works:
    Disadvantage on attack rolls for 1d4 hours:
      effects: {affects: attack, roll: disadvantage}
      duration: 1d4 hours
    The target's speed is halved until the start of its next turn.:
      effects: {affects: speed, multiply: 1/2}
      duration: until the start of your next turn
    Your speed is 0. It ends at the end of your next turn.:
      effects: {affects: speed, set: 0}
      duration: until the end of your next turn
    −1 AC for three long rests:
      {effects: {affects: ac, add: -1}, recovery: {event: long_rest, tally: 3}}
    You are blinded until you finish a long rest.: {holds: blinded, until: long_rest}
    Your speed is halved. The injury heals after 2 weeks.:
      effects: {affects: speed, multiply: 1/2}
      duration: 2 weeks

- title: Causes
  key: cause
  about: A *cause* says which hits give this condition, under rules that pick one for each hit.
  works:
    acid damage: {cause: {type: acid}}
    fire or lightning: {cause: {type: [fire, lightning]}}
    slashing damage to the arm or leg: {cause: {type: slashing, area: [arm, leg]}}
    a critical hit: {cause: {critical: true}}
    a blow to the chest: {cause: {area: torso}}
    necrotic damage from a mummy: {cause: {type: necrotic, source: mummy}}
    a bite from a rat or a bat: {cause: {attack: bite, source: [rat, bat]}}
  refused:
    drinking swamp water: drinking
