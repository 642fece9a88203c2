inside: seen
