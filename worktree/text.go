package worktree

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns the content of a file as UTF-8 with LF. It undoes what editors
// add: a byte order mark, UTF-16 and CRLF.
func Text(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what is invalid becomes U+FFFD
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
