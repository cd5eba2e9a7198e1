package instructions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// kind is what a passage is in its document.
type kind int

const (
	sentence kind = iota
	item          // of a list, or a row of a table
	command       // a line of a code block
	heading
)

// passage is a stretch of a document that can be a rule.
type passage struct {
	kind       kind
	text       string // on one line, with code in backticks and no other markup
	line       int
	section    int      // counts the headings before it
	headings   []string // the outermost first
	leads      []string // likewise: the sentences and items that introduce it
	earlier    string   // the sentence before it in its paragraph
	next       string   // and the one after it
	later      []string // the further steps of its numbered list or code block
	below      []string // the items or commands that it introduces
	introduces bool     // a list or a code block
}

type document struct {
	passages []passage
	imports  []string
}

// Limits that keep the time to read any file short.
const (
	maxPassages = 3000
	maxLine     = 4000
	maxNesting  = 12
	mostSteps   = 12
)

var (
	htmlComment = lazily(`(?ms)^[ \t]*<!--.*?-->`)
	tagLine     = lazily(`^[ \t]*(</?[a-zA-Z][\w-]*( [^<>\n]*)?>\s*)+$`)
	htmlTag     = lazily(`(?is)</?(a|b|br|details|div|em|h\d|i|img|kbd|li|ol|p|span|strong|sub|summary|sup|table|td|th|tr|u|ul)\b[^<>]*>|<!--.*?-->`)
	codeTag     = lazily(`(?i)</?code>`)
	checkbox    = lazily(`^\[[ xX]?\] *`)
	tableRule   = lazily(`(?m)^[ |:]*-[ :-]*\|[ |:-]*$`)
	importPath  = lazily(`^@([\w~./-]*\w)`)
	pointsAhead = lazily(`(?i)\b(run|pass) (\w+ ){0,3}(these|the\s+following)\b`)
	sentenceEnd = lazily("`[^`]*`|(?i:\\b(?:e\\.g|i\\.e|etc|vs)\\.)|[.!?][\"')]?\\s+|[。！\n]")
)

// reader turns Markdown into passages.
type reader struct {
	document
	source   []byte
	starts   []int // of the lines
	section  int
	headings [2 * 7]string // by level, each with the sentence that introduces its subsections
	level    int
	later    []string // the further items of the numbered list that is being read
}

func readMarkdown(text string) document {
	// Markdown between tags, as in <important>, is Markdown to an agent.
	if strings.Contains(text, "<!--") {
		text = htmlComment().ReplaceAllStringFunc(text, func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) })
	}
	var r reader
	for line := range strings.Lines(text) {
		if len(line) > maxLine {
			line = line[:maxLine] + "\n"
		} else if tagLine().MatchString(line) {
			line = "\n"
		}
		r.starts, r.source = append(r.starts, len(r.source)), append(r.source, line...)
	}
	r.blocks(parser.New().Parse(r.source).FirstChild(), nil, 0)
	return r.document
}

func (r *reader) lineAt(offset int) int {
	line, _ := slices.BinarySearch(r.starts, offset+1)
	return line
}

func (r *reader) add(x passage) {
	if x.text = oneLine(x.text); x.text != "" && len(r.passages) < maxPassages {
		x.section, x.later = r.section, slices.Concat(x.later, r.later)
		x.headings = slices.DeleteFunc(slices.Clone(r.headings[:]), func(title string) bool { return title == "" })
		r.passages = append(r.passages, x)
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func with(leads []string, more ...string) []string {
	return slices.DeleteFunc(slices.Concat(leads, more), func(lead string) bool { return lead == "" })
}

// blocks reads a block and those that follow it.
func (r *reader) blocks(n ast.Node, leads []string, depth int) {
	// A label is a paragraph in bold, and a lead-in the sentence before a list or code.
	var label, lead string
	for ; n != nil && depth < maxNesting; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			title := oneLine(r.inline(n))
			clear(r.headings[2*n.Level:])
			if n.Level > r.level {
				r.headings[2*r.level+1] = lead
			}
			r.section++
			r.add(passage{kind: heading, text: title, line: r.lineAt(n.Pos())})
			r.headings[2*n.Level], r.level = title, n.Level
		case *ast.Paragraph:
			if _, bold := n.FirstChild().(*ast.Strong); bold && n.FirstChild() == n.LastChild() {
				label, lead = r.paragraph(n, leads), ""
			} else {
				lead = r.paragraph(n, with(leads, label))
			}
			continue
		case *ast.List:
			r.list(n, with(leads, label, lead, r.closing(n)), depth)
			// People often do not indent the code that belongs to the last item.
			if _, ok := n.NextSibling().(*ast.CodeBlock); ok && len(r.passages) > 0 && strings.HasSuffix(r.passages[len(r.passages)-1].text, ":") {
				label, lead = cmp.Or(lead, label), r.passages[len(r.passages)-1].text
				continue
			}
		case *ast.CodeBlock:
			r.code(n, with(leads, label, lead, r.closing(n)))
		case *ast.HTMLBlock:
			for i, line := range strings.Split(withoutTags(n.Value.Str(r.source)), "\n") {
				r.add(passage{kind: item, text: strings.TrimLeft(line, " \t-*"), line: r.lineAt(n.Pos()) + i, leads: leads})
			}
		default:
			r.blocks(n.FirstChild(), with(leads, label, lead), depth+1)
		}
		label, lead = "", ""
	}
}

func withoutTags(html string) string {
	return codeTag().ReplaceAllString(htmlTag().ReplaceAllString(html, ""), "`")
}

func (r *reader) list(n *ast.List, leads []string, depth int) {
	var texts []string
	for entry := n.FirstChild(); entry != nil; entry = entry.NextSibling() {
		text := ""
		if first, ok := entry.FirstChild().(*ast.Paragraph); ok {
			text = oneLine(checkbox().ReplaceAllString(r.inline(first), ""))
		}
		texts = append(texts, text)
	}
	r.introduce(texts, leads)
	defer func(outer []string) { r.later = outer }(r.later)
	for entry := n.FirstChild(); entry != nil; entry, texts = entry.NextSibling(), texts[1:] {
		if n.IsOrdered() {
			r.later = texts[1:min(len(texts), mostSteps)]
		}
		rest := entry.FirstChild()
		if texts[0] != "" {
			r.add(passage{kind: item, text: texts[0], line: r.lineAt(rest.Pos()), leads: leads, introduces: rest.NextSibling() != nil})
			rest = rest.NextSibling()
		}
		r.blocks(rest, with(leads, texts[0]), depth+1)
	}
}

// paragraph reads the sentences of a paragraph, and returns the one that introduces what
// follows, if any does: the first that points ahead, or else the last.
func (r *reader) paragraph(n *ast.Paragraph, leads []string) (lead string) {
	text, line := r.inline(n), r.lineAt(n.Pos())
	if strings.Contains(text, "|") && tableRule().MatchString(text) {
		r.table(text, line, leads)
		return ""
	}
	_, beforeCode := n.NextSibling().(*ast.CodeBlock)
	_, beforeList := n.NextSibling().(*ast.List)
	all, earlier := sentences(text), ""
	leading := slices.IndexFunc(all, pointsAhead().MatchString)
	if last := len(all) - 1; last >= 0 && (leading < 0 || strings.Contains(all[last], "`")) {
		end := strings.TrimSpace(all[last])
		if leading = -1; beforeCode || beforeList && !strings.HasSuffix(end, ".") || strings.HasSuffix(end, ":") {
			leading = last
		}
	}
	for i, text := range all {
		x := passage{text: oneLine(text), line: line, leads: leads, earlier: earlier, next: strings.Join(all[i+1:min(i+2, len(all))], "")}
		if i == leading && !importPath().MatchString(x.text) {
			x.introduces, lead = true, x.text
		}
		r.add(x)
		line, earlier = line+strings.Count(text, "\n"), x.text
	}
	return lead
}

// sentences splits text, and keeps every byte of it. A line starts a sentence too if it
// starts with an order or a mark such as ❌, or with a capital after code.
func sentences(text string) (all []string) {
	start := 0
	for _, at := range sentenceEnd().FindAllStringIndex(text, -1) {
		end := at[1]
		if mark := text[at[0]:end]; mark[0] == '`' && lineStart().MatchString(text[end:]) {
			end++
		} else if !strings.ContainsAny(mark[:1], ".!?") && mark[0] < 0x80 && !orderStart().MatchString(text[at[0]:]) {
			continue
		}
		if end > start {
			all, start = append(all, text[start:end]), end
		}
	}
	if start < len(text) {
		all = append(all, text[start:])
	}
	return all
}

var (
	lineStart  = lazily(`^\n\p{Lu}`)
	orderStart = lazily(`^\n(\p{So}|(Use|Run|Never|Always|Do|Don't|Avoid|Prefer) )`)
)

// table reads each row below the header as an item.
func (r *reader) table(text string, line int, leads []string) {
	body := false
	for i, row := range strings.Split(text, "\n") {
		if body {
			r.add(passage{kind: item, text: strings.ReplaceAll(oneLine(strings.Trim(row, " |")), " | ", " — "), line: line + i, leads: leads})
		}
		body = body || tableRule().MatchString(row)
	}
}

// inline returns the text of a block with its line breaks, and notes what it imports.
func (r *reader) inline(block ast.Node) string {
	var all, prose strings.Builder
	_ = ast.Walk(block, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the function never fails
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			text := n.Value.Value(r.source)
			if n.SoftLineBreak() || n.HardLineBreak() {
				text += "\n"
			}
			all.WriteString(text)
			prose.WriteString(text)
		case *ast.CodeSpan:
			all.WriteString("`" + strings.ReplaceAll(n.Value.Str(r.source), "`", "'") + "`")
		case *ast.AutoLink:
			all.WriteString(n.Label.Str(r.source))
		case *ast.RawHTML:
			all.WriteString(withoutTags(n.Value.Str(r.source)))
		}
		return ast.WalkContinue, nil
	})
	for word := range strings.FieldsSeq(prose.String()) {
		if match := importPath().FindStringSubmatch(word); match != nil {
			r.imports = append(r.imports, match[1])
		}
	}
	return all.String()
}
