package instructions

import (
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// frontMatter is the lines between a file's opening dashes, in order and without their
// nesting. It is not read as YAML, which agents do not insist on: `globs: *.ts` is none.
type frontMatter []field

type field struct {
	key, value string // an item of a list has the list's key
	starts     bool   // an item of a list
}

var keyLine = lazily(`^([\w-]+):(?:\s+(.*))?$`)

// cutFrontMatter leaves empty lines in the body where the front matter was.
func cutFrontMatter(text string) (front frontMatter, body string) {
	lines := strings.Split(text, "\n")
	if strings.TrimSpace(lines[0]) != "---" {
		return nil, text
	}
	key := ""
	for i, line := range lines[1:] {
		line, starts := strings.CutPrefix(strings.TrimSpace(line), "- ")
		switch match := keyLine().FindStringSubmatch(line); {
		case line == "---" && len(front) > 0:
			return front, strings.Repeat("\n", i+2) + strings.Join(lines[i+2:], "\n")
		case match != nil:
			key = match[1]
			front = append(front, field{key, match[2], starts})
		case starts && key != "":
			front = append(front, field{key, line, true})
		case key == "" && line != "" && line[0] != '#':
			return nil, text // the dashes were a rule across the page
		}
	}
	return nil, text
}

func (f frontMatter) value(key string) string {
	for _, field := range f {
		if field.key == key {
			return unquote(field.value)
		}
	}
	return ""
}

func unquote(value string) string {
	if plain, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return plain
	}
	if len(value) > 1 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `"'`) {
		return value[1 : len(value)-1]
	}
	return value
}

var listedGlob = lazily(`(?:\{[^{}]*\}|[^\s,"'{}])+`)

// globs returns the files that a rule file in a folder is limited to, if it is.
func (f frontMatter) globs(folder string) (globs []string) {
	if f.value("alwaysApply") == "true" {
		return nil
	}
	for _, field := range f {
		if field.key != "paths" && field.key != "globs" && field.key != "applyTo" {
			continue
		}
		list, _, _ := strings.Cut(field.value, " #")
		for _, glob := range listedGlob().FindAllString(strings.Trim(list, "[]"), -1) {
			switch {
			case strings.Trim(glob, "*/") == "":
				return nil
			case !doublestar.ValidatePattern(glob) || glob[0] == '!':
			case strings.HasSuffix(glob, "/"):
				globs = append(globs, path.Join(folder, glob, "**"))
			case strings.Contains(glob, "/"):
				globs = append(globs, path.Join(folder, glob))
			default:
				globs = append(globs, path.Join(folder, "**", glob))
			}
		}
	}
	return globs
}
