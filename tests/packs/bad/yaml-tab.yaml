# At 4:1: Indent with spaces
pack: {id: home, extends: d20}
conditions:
	rot:
		duration: 1 day
