package instructions

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

var (
	pointsBack = lazily(`(?i)^[* ]*((always )?(run|follow) )?((all|both|of|these|them|the above|three|four|five|checks|commands|steps) )+(must \w+ )?before [\w ]+`)
	noCheck    = lazily(`\b(dev|start|install)\b`)
)

// code reads a block of shell. A comment on a line of its own introduces the commands
// up to the next empty line.
func (r *reader) code(n *ast.CodeBlock, leads []string) {
	language, _, _ := strings.Cut(n.Info.Str(r.source), " ")
	if !slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "fish", "console", "text", "powershell"}, strings.ToLower(language)) {
		return
	}
	var comment, begun string
	var commands []passage
	var texts []string
	for _, segment := range n.Value.Segments() {
		line := begun + strings.TrimPrefix(strings.TrimSpace(string(r.source[segment.Start:segment.Stop])), "$ ")
		text, remark, _ := strings.Cut(" "+line, " #")
		switch text, begun = strings.TrimSpace(text), ""; {
		case text == "":
			comment = strings.TrimSpace(remark)
		case strings.HasSuffix(line, `\`) && len(line) < maxLine:
			begun = strings.TrimSuffix(line, `\`)
		case !strings.Contains(text, "`"):
			if text = "`" + text + "`"; remark != "" {
				text += " —" + remark
			}
			commands, texts = append(commands, passage{kind: command, text: text, line: r.lineAt(segment.Start), leads: with(leads, comment)}), append(texts, text)
		}
	}
	r.introduce(texts, leads)
	for i, x := range commands {
		x.later = texts[i+1 : min(len(texts), i+mostSteps)]
		r.add(x)
	}
}

// closing returns a sentence such as "All three must pass before you push" after a
// short block of checks, which does for it what a lead-in would.
func (r *reader) closing(block ast.Node) string {
	const mostLines = 8
	next, ok := block.NextSibling().(*ast.Paragraph)
	if !ok || r.lineAt(next.Pos())-r.lineAt(block.Pos()) > mostLines || noCheck().Match(r.source[block.Pos():next.Pos()]) {
		return ""
	}
	return strings.ReplaceAll(string(pointsBack().Find(r.source[next.Pos():])), "*", "")
}

// introduce tells the latest passage what stands below it, if it leads there.
func (r *reader) introduce(texts, leads []string) {
	if last := len(r.passages) - 1; last >= 0 && (r.passages[last].kind == heading || slices.Contains(leads, r.passages[last].text)) {
		r.passages[last].below = texts[:min(len(texts), mostSteps)]
	}
}
