package correction

// tables returns the languages that a text could be in. Those that share the
// Latin alphabet are all tried: people mix them, and a prompt is too short to
// tell them apart.
func (t *text) tables() [][]wording {
	if t.hasCJK {
		return [][]wording{english, englishTone, chinese, japanese}
	}
	return [][]wording{english, englishTone, german, spanish, french}
}

// class returns the words that a phrase means by "@name".
func class(name string) string {
	switch name {
	case "@filler": // may stand before a phrase that opens a clause or the message
		return "ok|okay|oh|ah|ahh|hm|hmm|um|uh|ugh|hey|well|please|and|but|so|also|just|wait|actually|sorry|claude|dude|yeah|" +
			"bitte|und|aber|aeh|aehm|ach|doch|naja|pero|y|mais|et|euh"
	case "@it":
		return "it|this|that|these|those|they"
	case "@be":
		return "is|are|was|were"
	case "@seems":
		return "is|are|was|were|looks|look|seems|seem|feels|feel|sounds|reads|gets|getting"
	case "@very":
		return "really|just|actually|even|still|also|definitely|totally|completely|absolutely|clearly|obviously|simply|quite|" +
			"very|all|probably|certainly|so|pretty|super|plain|exactly|necessarily|literally|kinda|now|getting|basically|honestly|personally"
	case "@if": // what follows is supposed or demanded, not stated
		return "if|when|whenever|unless|whether|until|once|sure|ensure|verify|check|case|where|while"
	case "@act": // what agents do
		return "use|add|run|put|make|create|write|edit|change|modify|touch|remove|delete|commit|push|merge|call|keep|move|rename|" +
			"install|import|include|return|set|update|fix|do|go|take|try|check|read|show|store|save|test|build|name|pass|" +
			"mention|ask|follow|start|open|work|look|focus|stick|switch|prefer|leave|log|print|mock|hardcode|rebase|indent|" +
			"throw|raise|send|deploy|target|branch|place|format|answer|reply|respond|squash|amend|skip|guess|assume|generate|" +
			"introduce|reformat|expose|catch|wrap|disable|force|solve|parse|extend|reuse"
	case "@did": // any past form
		return "*ed|put|wrote|written|made|ran|run|said|left|did|done|rewrote|took|went|set|told|kept|gave|got|built|chose|broke|threw|hid|sent|split|taken"
	case "@harm":
		return "break|drop|delete|leak|lose|overwrite|wipe|hide|expose|corrupt|defeat|duplicate"
	case "@idle": // after "do not", these forbid nothing
		return "stop|worry|forget|know|think|hesitate|mind|care|see|understand|have|get|remember|rush|panic|hold|be|hallucinate"
	case "@trouble": // after "no", these refuse nothing
		return "problem|problems|worries|rush|hurry|thanks|thank|idea|clue|preference|objection*|complaints|errors|warnings|issues|regressions|changes|luck|pressure"
	case "@hedge": // after ", not", these name no alternative
		return "sure|yet|now|too|very|really|necessarily|bad|urgent|mind|that|much|if|when|*ing"
	case "@work": // what agents hand in, as opposed to what a product does
		return "commit*|message|messages|pr|test|tests|comment|comments|code|function|method|class|file|files|script|name|names|doc|docs|readme|" +
			"logic|change|changes|migration|schema|helper|title|branch|fix|obj"
	case "@notes": // where an agent's standing instructions are kept
		return "claude.md|agents.md|memory|cursorrules|rules|instructions"
	case "@people": // neither the person nor the agent
		return "user|users|admin|admins|guest|guests|visitor|visitors|customer|customers|viewer|viewers|member|members|player|players|" +
			"owner|owners|anyone|nobody|people|client|reviewer|designer|pm|qa|legal|marketing"
	case "@good":
		return "right|correct|accurate|good|great|ideal|helpful|useful|professional|enough|appropriate|consistent|clear|readable|maintainable|idiomatic|realistic|safe"
	case "@excess":
		return "complex|complicated|verbose|long|much|many|big|large|wordy|broad|generic|vague|specific|detailed|aggressive|heavy|" +
			"clever|fancy|abstract|strict|formal|technical|noisy|busy|cluttered|far|small|short|simplistic|literal"
	case "@bad":
		return "hacky|hack|janky|ugly|messy|mess|clunky|confusing|misleading|awkward|weird|brittle|fragile|terrible|horrible|awful|bad|" +
			"worse|sloppy|lazy|silly|stupid|dumb|nonsense|useless|pointless|garbage|unreadable|unacceptable|inconsistent|" +
			"inaccurate|odd|unprofessional|band-aid|bandaid|workaround|unclear|excessive|gross|aggressive|backwards|convoluted|cryptic|wasteful|" +
			"distracting|dangerous|duplicated|redundant|repetitive|verbose|unmaintainable|clumsy|cluttered"
	case "@tun": // German imperatives
		return "nimm|nutze|nutz|benutze|benutz|verwende|verwend|mach|mache|schreib|schreibe|aendere|aender|loesche|loesch|fuege|fueg|" +
			"setz|setze|leg|lege|pack|commit*|pushe|installiere|starte|fuehre|fuehr|teste|bearbeite|editiere|fass|erstelle|antworte|arbeite"
	case "@das":
		return "das|es|dies|so|der|die"
	case "@ganz":
		return "doch|so|ganz|gar|leider|aber|noch|immer|auch|ja|voellig|komplett|total|einfach|wirklich|ueberhaupt|schon|jetzt|hier"
	}
	return ""
}
