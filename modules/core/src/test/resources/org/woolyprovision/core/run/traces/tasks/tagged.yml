- debug: {msg: inner untagged}
- debug: {msg: inner tagged}
  tags: [one]
