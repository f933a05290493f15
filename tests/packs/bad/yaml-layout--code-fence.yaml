# At 2:1: Delete it
```yaml
facts:
