package correction

// englishTone is wording that makes a correction more or less likely, but is none.
var englishTone = []wording{
	{&objection, []string{
		"^^ but|however", "^^ ok|okay|hm|hmm|um [,] but",
		"good|fine|nice|great|works|thanks|better|cool|true|right [overall] [,|.] but|however|except|though",
		"only|one thing|issue|problem|nit is|though|,", ". however",
	}},
	{&pointing, []string{
		"^^ that|those !@be|works|worked|sounds|looks|makes|fixed _ =.",
		"^^ that|those|this|these @be !great|good|fine|perfect|ok|it|all|exactly|right|correct|much|awesome|what =.",
	}},
	{&hesitation, []string{"^^ hm|hmm|um|uh|err|erm|eh|ehh|huh|meh|oops"}},
	{&annoyance, []string{
		"wtf|ffs|ugh|argh|dude|bro|bruh|seriously|damn|dammit|fuck*|shit|crap|omg|arrg*|idiot|jesus|annoying|frustrat*|ridiculous", "come on $",
		"the hell|heck",
	}},
	{&negative, []string{"not|never|no"}},
	{&approval, []string{
		"^^ yeah|yes|yep|yup|great|perfect|awesome|nice|cool|thanks|thank|excellent|lgtm|good|sure", "looks|sounds good|great", "go ahead",
		"that|it works|worked",
	}},
	{&reassurance, []string{
		"^ no @trouble", "^^ no [,] thanks|thank|nothing|none|all|go|proceed|continue|not|keep|carry ahead|good|yet|now|on|you|else|going|for",
		"^^ no [,] thanks|nothing|none|continue|proceed",
		"^^ no [,] @it|we|i|you is|are|am|looks [all] fine|ok|okay|good|all|right|great|perfect|done|enough|it|everything",
		"^^ no [,] looks|sounds good|fine|great", "not worry", "never mind", "nevermind|nvm", "^^ not [too] bad",
		"not a|an problem|issue|blocker|big", "not urgent|critical|important", "not in a|any hurry|rush",
	}},
	{&holdOff, []string{
		"do not ~6 yet|now", "do not write|change|run|make|edit|modify|touch|implement|do|fix any|anything", "do not write code", "no code",
		"not yet $", "or [why] not", "but do not commit|push|merge|implement|start",
	}},
	{&ownMistake, []string{
		"my bad|mistake|fault", "i was wrong|mistaken", "i forgot|misread|misunderstood|messed", "you are|were right", "i am|be wrong",
		"am|did i|something ~4 wrong", "i am doing ~2 wrong", "changed my mind", "^^ whoops", "^ so i should not", "^^ sorry|oops [,] wrong",
	}},
	{&ownSlip, []string{
		"my bad|mistake|fault|typo|error [,|.] [sorry] [,] i meant|mean", "^^ oops|whoops|typo [,|.] [sorry] [,] i meant|mean",
		"i misspoke|mistyped [,|.] i meant|mean", "i meant ~~12 my bad|mistake|fault|typo $", "i meant to say|type|write|paste|send",
	}},
	{&ownPlan, []string{
		"^^ actually [,] maybe|perhaps|first", "^^ actually [,] let us|me ~6 first", "^^ hold|hang on [a] [sec|second|moment|minute] [,|.] i will|am|need",
		"^^ hold|hang on [a] [sec|second|moment|minute] [,|.] let me", "for [a] later|future|tomorrow|follow-up [_] $",
	}},
	{&namedChange, []string{
		"^ revert|undo|rollback [the] [last|latest] pr|mr|pull|release|deploy|deployment|migration|#", "^ revert|undo [the] commit|merge|version #|obj",
		"^ roll back the [last|latest] release|deploy|deployment|migration",
	}},
	{&newTask, []string{
		"^^ add|create|implement|build|write|review|analyze|analyse|investigate|generate|research|refactor|plan|design|fix|improve|next|now|check|explore|summarize|migrate|convert|set|find|list",
		"^^ i want|would|need [like] to|a|you", "new feature|task|issue|requirement", "^^ you are a|an",
	}},
	{&specification, []string{
		"@people [_] should|must|can|may", "not be able|allowed|visible|accessible", "^^ if|when|whenever|on ~12 ,|should|must",
		"^^ given ~~12 when", "^^ as a|an _ [_] [,] i", "^ requirement*|acceptance|expected|steps ~1 ,",
		"should|must [not] see|receive|appear|allow|accept|trigger", "should|must no longer", "instead ~8 when|if",
		"<you should|must [not] [be] display*|show|shown|render*", "i [do] want|need [this|the] _ to behave|show|display|look",
	}},
	{&relayed, []string{
		"^^ tell|reply|draft|document|mention|note|explain !me|please ~6 that|saying|we|why",
		"@people say|says|said|wants|want|complain*|reports|asked", "medium|high|low severity", "^^ nit|feedback|review|comment ~2 ,",
		"got|received [this|that|some|the|a|more] [following|_] feedback|review|comment|comments",
		"consider [either] *ing", "^^ write|add|create a|an ~3 that|why|saying|explaining",
	}},
	{&inquiry, []string{
		"^^ how|what|which|where|when|who !about|i|the|many|are =?", "^^ how do|can|should|would i|we",
		"^^ is|are|should|does|will !not|you =?", "explain", "walk|talk me through", "^^ can|could you check|review|look|take|find",
		"what do you think|recommend|suggest", "any idea|ideas", "help me", ", right ?",
	}},
	{&bugReport, []string{"when i|we|a|the _", "i am getting|seeing", "i get|got", "debug|investigate", "this|an|following error"}},
}
