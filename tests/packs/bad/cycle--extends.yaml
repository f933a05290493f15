# At 2:27: in a circle
pack: {id: home, extends: ./cycle--extends.yaml}
