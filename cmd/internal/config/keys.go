package config

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"wtguard/gate"
)

var configKeys = []string{
	"gate.protected", "gate.writable", "gate.remotes", "gate.outside", "gate.land", "gate.mode",
	"capture.enabled", "capture.threshold", "memory.enabled", "memory.paths",
}

// configFile is config.toml. A key that the file leaves out is nil.
type configFile struct {
	Gate struct {
		Protected *globs   `toml:"protected"`
		Writable  *globs   `toml:"writable"`
		Outside   *outside `toml:"outside"`
		Land      *land    `toml:"land"`
		Mode      *mode    `toml:"mode"`
		Remotes   *globs   `toml:"remotes"`
	} `toml:"gate"`
	Capture struct {
		Enabled   *boolean `toml:"enabled"`
		Threshold *score   `toml:"threshold"`
	} `toml:"capture"`
	Memory struct {
		Enabled *boolean `toml:"enabled"`
		Paths   *globs   `toml:"paths"`
	} `toml:"memory"`
}

func parseConfig(name string, content []byte) (*configFile, []Problem) {
	return decodeTOML[configFile](name, content, configKeys, nil)
}

func (f *configFile) applyTo(p *Policy) {
	set(&p.Gate.Protected, (*[]string)(f.Gate.Protected))
	set(&p.Gate.Writable, (*[]string)(f.Gate.Writable))
	set(&p.Gate.Remotes, (*[]string)(f.Gate.Remotes))
	set(&p.Gate.Outside, (*gate.Outside)(f.Gate.Outside))
	set(&p.Gate.Land, (*gate.Land)(f.Gate.Land))
	set(&p.Gate.Mode, (*gate.Mode)(f.Gate.Mode))
	set(&p.Capture.Enabled, (*bool)(f.Capture.Enabled))
	set(&p.Capture.Threshold, (*int)(f.Capture.Threshold))
	set(&p.Memory.Enabled, (*bool)(f.Memory.Enabled))
	set(&p.Memory.Paths, (*[]string)(f.Memory.Paths))
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// WriteTOML writes the policy as a config file that sets every key.
func (p *Policy) WriteTOML(w io.Writer) error {
	list := func(values []string) *globs { return new(append(globs{}, values...)) }
	var f configFile
	f.Gate.Protected, f.Gate.Writable, f.Gate.Remotes = list(p.Gate.Protected), list(p.Gate.Writable), list(p.Gate.Remotes)
	f.Gate.Outside, f.Gate.Land, f.Gate.Mode = new(outside(p.Gate.Outside)), new(land(p.Gate.Land)), new(mode(p.Gate.Mode))
	f.Capture.Enabled, f.Capture.Threshold = new(boolean(p.Capture.Enabled)), new(score(p.Capture.Threshold))
	f.Memory.Enabled, f.Memory.Paths = new(boolean(p.Memory.Enabled)), list(p.Memory.Paths)
	encoder := toml.NewEncoder(w)
	encoder.Indent = ""
	return encoder.Encode(f)
}

// The value types check themselves while they are decoded, which is when the
// TOML library still knows their line.
type (
	globs   []string
	outside gate.Outside
	land    gate.Land
	mode    gate.Mode
	boolean bool
	score   int
)

// UnmarshalTOML takes a list, or one string as a list of one.
func (g *globs) UnmarshalTOML(value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	*g = globs{}
	for _, item := range items {
		glob, ok := item.(string)
		switch {
		case !ok:
			return fmt.Errorf(`want a list of globs, such as ["docs/**"], not %v`, item)
		case glob == "" || !doublestar.ValidatePattern(glob):
			return fmt.Errorf("%q is not a valid glob", glob)
		case !isList && looksLikeList(glob):
			return fmt.Errorf(`%q looks like several globs: write them as a list, ["a", "b"]`, glob)
		}
		*g = append(*g, glob)
	}
	return nil
}

// looksLikeList spots "main, release", which as one glob would match nothing.
func looksLikeList(glob string) bool {
	depth := 0
	for _, r := range glob {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		case ',', ' ', ';':
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

func (o *outside) UnmarshalTOML(value any) error {
	return oneOf((*gate.Outside)(o), value, gate.OutsidePass, gate.OutsideDeny)
}

func (l *land) UnmarshalTOML(value any) error {
	return oneOf((*gate.Land)(l), value, gate.LandPerson, gate.LandAnyone, gate.LandRemote)
}

func (m *mode) UnmarshalTOML(value any) error {
	return oneOf((*gate.Mode)(m), value, gate.ModeBlock, gate.ModeWarn)
}

func oneOf[T ~string](field *T, value any, choices ...T) error {
	text, _ := value.(string)
	if !slices.Contains(choices, T(text)) {
		return fmt.Errorf("want one of %q, not %#v", choices, value)
	}
	*field = T(text)
	return nil
}

func (b *boolean) UnmarshalTOML(value any) error {
	on, ok := value.(bool)
	if !ok {
		return errors.New("want true or false, without quotes")
	}
	*b = boolean(on)
	return nil
}

func (s *score) UnmarshalTOML(value any) error {
	n, ok := value.(int64)
	if !ok || n < 0 || n > 100 {
		return errors.New("want a whole number from 0 to 100, without quotes")
	}
	*s = score(n)
	return nil
}
