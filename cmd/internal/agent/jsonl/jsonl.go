// Package jsonl reads transcripts in JSON Lines, in memory that no line enlarges.
package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"
)

// One line can hold a tool result of hundreds of MB, with the fields that
// matter behind it. So a long line is read with its strings cut.
const (
	maxString     = 1 << 20
	crowdedLine   = 3 << 20 // from here on, strings are cut to crowdedString
	crowdedString = 256
	maxLine       = 6 << 20
	briefString   = 1 << 10 // of a tool's result, where only its outcome is wanted
)

var (
	errNotJSON     = errors.New("it is not a JSON object")
	errLineTooLong = errors.New("it holds over 6 MiB apart from its texts")
)

// Reader says how to read. Its fields may be nil.
type Reader struct {
	// Brief reports whether a line that starts with these 4 KiB is a tool's result of
	// which only the outcome is wanted. Those are most of a transcript, and are cut short.
	Brief    func(start []byte) bool
	Progress func(bytesRead int64)
}

// Each visits the lines that are not blank, each a JSON object unless it comes with
// damage. A line is valid only during the visit.
func (lr Reader) Each(r io.Reader, visit func(number int, line []byte, damage error) error) error {
	in := bufio.NewReaderSize(r, 128<<10)
	var long cutter
	var read int64
	for number := 1; ; {
		line, err := in.ReadSlice('\n')
		if read += int64(len(line)); lr.Progress != nil {
			lr.Progress(read)
		}
		more := errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !more && !errors.Is(err, io.EOF) {
			return err
		}
		if lr.Brief != nil && len(long.out) == 0 && len(line) > 4*briefString {
			long.brief = lr.Brief(line[:4*briefString])
		}
		if more || long.brief || len(long.out) > 0 {
			if long.write(line); more {
				continue
			}
			line, long = long.out, cutter{out: long.out[:0]}
		}
		if trimmed := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(trimmed) > 0 {
			if err := visit(number, trimmed, damageOf(line, trimmed)); err != nil {
				return err
			}
		}
		if number++; err != nil {
			return nil
		}
	}
}

func damageOf(line, trimmed []byte) error {
	switch {
	case len(line) > maxLine:
		return errLineTooLong
	case trimmed[0] != '{' || !validJSON(trimmed):
		return errNotJSON
	}
	return nil
}

// validJSON prefers gjson's check, which is several times as fast but recurses
// without a bound.
func validJSON(text []byte) bool {
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) < 10_000 {
		return gjson.ValidBytes(text)
	}
	return json.Valid(text)
}

// cutter copies JSON that comes in pieces, leaving out the ends of long strings.
type cutter struct {
	out      []byte
	brief    bool
	inString bool
	room     int // what is left for this string
	escape   int // bytes that are left of an escape; -1 just after its backslash
	keeping  bool
}

func (c *cutter) write(piece []byte) {
	if len(c.out) > maxLine {
		return
	}
	for i := 0; i < len(piece); i++ {
		if c.inString && !c.keeping && c.escape == 0 {
			i += toQuote(piece[i:])
		}
		b := piece[i]
		switch {
		case !c.inString:
			c.keeping = true
			if c.inString, c.room = b == '"', maxString; len(c.out) > crowdedLine {
				c.room = crowdedString
			} else if c.brief {
				c.room = briefString
			}
		case c.escape < 0 && b == 'u':
			c.escape = 4
		case c.escape != 0:
			c.escape = max(c.escape-1, 0)
		case b == '"':
			c.inString, c.keeping = false, true
		default:
			if b&0xc0 != 0x80 || c.room < -3 { // never cut within a character
				c.keeping = c.room > 0
			}
			if b == '\\' {
				c.escape = -1
			}
		}
		if c.keeping {
			c.out = append(c.out, b)
			c.room--
		}
	}
}

// toQuote returns how much of a string's text can be passed over: up to its next quote
// or its last byte, less the backslashes before that.
func toQuote(text []byte) int {
	end := bytes.IndexByte(text, '"')
	if end < 0 {
		end = len(text) - 1
	}
	return len(bytes.TrimRight(text[:end], `\`))
}
