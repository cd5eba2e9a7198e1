package shell

// loop unrolls `for p in [...]:` or `for (const p of [...])`, whose first word is
// at i. It returns the position of the last token that it has dealt with, which
// for any other loop is i.
func (s *inlineScript) loop(i int) int {
	name, opening := i+1, ":"
	if s.lang == javascript {
		name, opening = i+3, ")"
	}
	if s.loops >= 4 || !s.at(name+1).is("of") && (s.lang != python || !s.at(name+1).is("in")) {
		return i
	}
	value, end := s.term(name+2, 0)
	items, isList := listItems(value)
	if s.at(name + 2).is("(") { // a tuple
		items, end = s.arguments(name+2, 0)
		isList = len(items) > 1
	}
	if !isList || !s.at(end).is(opening) {
		return i
	}
	last := s.blockEnd(end+1, s.at(i).indent)
	s.loops++
	for n, item := range items {
		if n > 0 && !s.budget.again() {
			break
		}
		s.budget.repeats -= 16 * (last - end)
		s.names[s.at(name).text] = item
		s.scan(end+1, last)
	}
	s.loops--
	return last - 1
}

// blockEnd returns the position after the body that starts at i, of a statement
// with that indent.
func (s *inlineScript) blockEnd(i int, indent uint16) int {
	for depth := 0; i < len(s.tokens) && spend(&s.budget.matching, 8); i++ {
		t, next := s.tokens[i], s.at(i+1)
		switch {
		case t.among("([{"):
			depth++
		case t.among(")]}"):
			if depth--; depth < 0 || depth == 0 && t.is("}") && s.lang == javascript {
				return i + 1
			}
		case depth > 0:
		case t.is(";") && s.lang == javascript, t.is("\n") && !next.is("\n") && next.indent <= indent:
			return i
		}
	}
	return i
}
