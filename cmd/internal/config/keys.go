package config

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"wtguard/gate"
	"wtguard/worktree"
)

// key is one key of config.toml.
type key struct {
	table, name string
	in          func(*Policy) value
}

func (k key) String() string { return k.table + "." + k.name }

// keys lists every key, table by table. Reading, printing, editing and the cache
// all go by it, so a new key is a row here, its field and its default.
var keys = []key{
	{"gate", "protected", func(p *Policy) value { return (*globs)(&p.Gate.Protected) }},
	{"gate", "writable", func(p *Policy) value { return (*globs)(&p.Gate.Writable) }},
	{"gate", "outside", func(p *Policy) value { return oneOf(&p.Gate.Outside, gate.OutsidePass, gate.OutsideDeny) }},
	{"gate", "land", func(p *Policy) value { return oneOf(&p.Gate.Land, gate.LandPerson, gate.LandAnyone, gate.LandRemote) }},
	{"gate", "mode", func(p *Policy) value { return oneOf(&p.Gate.Mode, gate.ModeBlock, gate.ModeWarn) }},
	{"gate", "remotes", func(p *Policy) value { return (*globs)(&p.Gate.Remotes) }},
	{"gate", "direct", func(p *Policy) value {
		return oneOf(&p.Gate.Direct, gate.DirectNobody, gate.DirectPerson, gate.DirectAnyone)
	}},
	{"gate", "no_verify", func(p *Policy) value { return oneOf(&p.Gate.NoVerify, gate.NoVerifyDeny, gate.NoVerifyPass) }},
	{"capture", "enabled", func(p *Policy) value { return (*boolean)(&p.Capture.Enabled) }},
	{"capture", "threshold", func(p *Policy) value { return (*score)(&p.Capture.Threshold) }},
	{"memory", "enabled", func(p *Policy) value { return (*boolean)(&p.Memory.Enabled) }},
	{"memory", "paths", func(p *Policy) value { return (*globs)(&p.Memory.Paths) }},
}

// Keys returns the dotted name of every key.
func Keys() []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.String()
	}
	return names
}

// apply lays a config file over the policy, unless the file is broken.
func (p *Policy) apply(layer Layer, file PolicyFile) (ok bool, problems []Problem) {
	name, text := file.Path, worktree.Text(file.Content)
	if file.TooLarge {
		return false, tooLarge(name)
	}
	var tables map[string]toml.Primitive
	meta, err := toml.Decode(text, &tables)
	if err != nil {
		return false, []Problem{decodeProblem(name, err)}
	}
	next := *p
	next.Origins = slices.Clone(p.Origins)
	for i, k := range keys {
		for _, table := range spellings(tables, k.table) {
			var values map[string]toml.Primitive
			if meta.PrimitiveDecode(tables[table], &values) != nil || values == nil {
				return false, []Problem{{File: name, Line: lineOf(text, table), Message: wantTable(table), Broken: true}}
			}
			for _, spelt := range spellings(values, k.name) {
				if err := meta.PrimitiveDecode(values[spelt], k.in(&next)); err != nil {
					return false, []Problem{decodeProblem(name, err)}
				}
				next.Origins[i] = layer
			}
		}
	}
	*p = next
	return true, unknownKeys(name, text, slices.DeleteFunc(meta.Keys(), func(written toml.Key) bool {
		return slices.ContainsFunc(keys, func(k key) bool {
			return strings.EqualFold(written[0], k.table) && (len(written) == 1 || strings.EqualFold(written[1], k.name))
		})
	}), Keys(), nil)
}

// spellings returns the keys of a table that are name, in whatever case.
func spellings(table map[string]toml.Primitive, name string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(table)), func(k string) bool { return !strings.EqualFold(k, name) })
}

// literal returns the key's value as TOML.
func (k key) literal(p *Policy) string { return Setting{Value: k.in(p)}.Literal() }

// WriteTOML writes the policy as a config file that sets every key. A comment names
// the layer of each value that is not a default.
func (p *Policy) WriteTOML(w io.Writer) error {
	var text strings.Builder
	for i, k := range keys {
		if i == 0 || keys[i-1].table != k.table {
			fmt.Fprintf(&text, "\n[%s]\n", k.table)
		}
		line := k.name + " = " + k.literal(p)
		if p.Origins[i] != LayerDefault {
			line = fmt.Sprintf("%-34s # %s", line, p.Origins[i])
		}
		fmt.Fprintln(&text, line)
	}
	_, err := io.WriteString(w, text.String()[1:])
	return err
}

// MarshalJSON returns the keys and their values, with an object for each table, and
// the layer of each key under "layers".
func (p *Policy) MarshalJSON() ([]byte, error) {
	var text strings.Builder
	for i, k := range keys {
		separator := ","
		if i == 0 || keys[i-1].table != k.table {
			separator = fmt.Sprintf("},%q:{", k.table)
		}
		encoded, err := json.Marshal(k.in(p))
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "%s%q:%s", separator, k.name, encoded)
	}
	layers := map[string]Layer{}
	for i, k := range keys {
		layers[k.String()] = p.Origins[i]
	}
	encoded, err := json.Marshal(layers)
	return fmt.Appendf(nil, `{%s},"layers":%s}`, strings.TrimPrefix(text.String(), "},"), encoded), err
}
