# At 7:17: Did you mean `height`?
pack: {id: home, extends: d20}
events:
  fall:
    fields: {height: number}
    wording:
      do: fall {hieght} feet
