package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/tidwall/gjson"
)

// maxPayload is the size past which a payload is refused.
const maxPayload = 64 << 20

// Payload is the JSON object that a client hands to a hook, split once into its fields.
type Payload []payloadField

type payloadField struct {
	key   string
	value gjson.Result
}

// ReadPayload reads a payload. With an error it returns the fields that can be made out.
func ReadPayload(r io.Reader) (Payload, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPayload+1))
	size := len(data)
	if size > maxPayload/8 { // each step of decoding leaves a copy behind
		debug.SetMemoryLimit(3 * maxPayload)
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	switch {
	case err != nil:
		err = fmt.Errorf("read the hook payload: %w", err)
	case size > maxPayload:
		_, _ = io.Copy(io.Discard, r) // the client takes a broken pipe for a failed hook
		err = errors.New("the hook payload is larger than 64 MiB")
	case len(data) == 0:
		err = errors.New("the hook payload is empty")
	case !json.Valid(data): // unlike gjson's check, it bounds the nesting
		err = errors.New("the hook payload is not valid JSON; it may have been cut short")
	case data[0] != '{':
		return nil, errors.New("the hook payload is not a JSON object")
	}
	if err != nil {
		data = data[:min(len(data), 1<<20)]
	}
	p := make(Payload, 0, 16)
	gjson.ParseBytes(data).ForEach(func(key, value gjson.Result) bool {
		p = append(p, payloadField{key.Str, value})
		return true
	})
	return p, err
}

// Get returns the field that has one of these names. Of several it is the last.
func (p Payload) Get(names ...string) gjson.Result {
	for i := len(p) - 1; i >= 0; i-- {
		if slices.Contains(names, p[i].key) {
			return p[i].value
		}
	}
	return gjson.Result{}
}

// Text returns a field if it is a string, and otherwise "".
func (p Payload) Text(names ...string) string { return p.Get(names...).Str }

// Has reports whether the payload has a field of one of these names.
func (p Payload) Has(names ...string) bool { return p.Get(names...).Exists() }
