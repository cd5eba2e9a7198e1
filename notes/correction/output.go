package correction

import "strings"

// outputOpenings begin lines that a program printed.
var outputOpenings = []string{
	"$ ", "% ", "❯", "➜", "⏺", "⎿", "●", "│", "┌", "└", "├", "╭", "╰", "|", "✓", "✔", "✗", "✘", "✕", "×", "❌", "✅", "⚠",
	"@@ ", "+++ ", "--- ", "diff --git", "// ", "/* ", "#!", "{", "}",
	"Traceback ", "File \"", "Caused by:", "Uncaught ", "goroutine ", "npm ERR", "npm WARN", "npm error", "npm warn",
	"error:", "error[", "warning:", "Warning:", "fatal:", "panic:", "hint:", "remote:", "usage:", "Usage:", "bash:", "zsh:", "sh:",
	"ERROR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL", "PASS ", "Expected:", "Received:", "Assistant:", "Claude:",
}

// isOutput reports whether a trimmed line looks like a log, a diff or code.
func isOutput(line string) bool {
	if hasAnyPrefix(line, outputOpenings) || strings.HasSuffix(line, "{") || strings.HasSuffix(line, ");") {
		return true
	}
	first, _, _ := strings.Cut(line, " ")
	digits := 0
	for i := range len(first) {
		if isDigit(first[i]) {
			digits++
		}
	}
	switch {
	case first[0] == '[' && !strings.HasPrefix(line, "[Request interrupted"): // [INFO], [12:00:01]
		return strings.HasSuffix(first, "]") && len(first) > len("[x]") || digits >= 4
	case isDigit(first[0]): // 2025-01-31, 12:00:01
		return digits >= 6 && strings.ContainsAny(first, "-/:")
	}
	// cart.go:12:3:, TypeError:
	return digits > 0 && strings.Count(first, ":") >= 2 && strings.HasSuffix(first, ":") ||
		strings.HasSuffix(first, "Error:") || strings.HasSuffix(first, "Exception:")
}

// diffEnd returns the end of the lines of a diff that start at a position, or that
// position. Lines that all start with "- " are a list, unless they follow a hunk's header.
func (s *stripper) diffEnd(start int) int {
	if start < s.noDiff {
		return start
	}
	end, at := start, start
	lines, adds, hasCode := 0, false, false
	for line := range strings.Lines(s.text[start:]) {
		change := strings.TrimRight(line, "\r\n")
		if number := strings.TrimLeft(change, " "); number != "" && isDigit(number[0]) { // as the client shows an edit
			if change = strings.TrimLeft(number, "0123456789"); !hasAnyPrefix(change, []string{" +", " -", "  "}) {
				break
			}
			change = change[1:]
		}
		if !hasAnyPrefix(change, []string{"+", "-", " ", "\t"}) {
			break
		}
		lines, adds = lines+1, adds || change[0] == '+'
		hasCode = hasCode || change[0] > ' ' && hasAnyPrefix(change[1:], []string{"\t", "    ", "//", "# ", " //", " # "})
		end, at = at+len(strings.TrimRight(line, "\r\n")), at+len(line)
	}
	if isDiff := hasCode || adds && lines > 1 || s.followsHunkHeader(start); !isDiff {
		s.noDiff = end
		return start
	}
	return end
}

func (s *stripper) followsHunkHeader(at int) bool {
	before := strings.TrimSuffix(s.text[:at], "\n")
	return strings.HasPrefix(before[strings.LastIndexByte(before, '\n')+1:], "@@ ")
}

func isHeading(line string) bool {
	return line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

// isIndentedCode tells an indented block from a nested list.
func isIndentedCode(raw, trimmed string) bool {
	return (raw[0] == '\t' || strings.HasPrefix(raw, "    ")) && trimmed[0] != '-' && trimmed[0] != '*' && !isDigit(trimmed[0])
}
