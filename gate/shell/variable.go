package shell

import "strings"

type variable struct {
	values   []string // one for a scalar
	assigned bool     // false for the zero value: the environment decides
	unset    bool
	exported bool
	array    bool
	epoch    int
}

type binding struct {
	name string
	was  variable
}

func (w *walker) bind(name string, v variable) {
	if w.vars == nil {
		w.vars = map[string]variable{}
	}
	w.history = append(w.history, binding{name, w.vars[name]})
	v.epoch = w.epoch
	w.vars[name] = v
}

// set assigns to a variable, which stays exported if it was.
func (w *walker) set(name string, values ...string) {
	old := w.vars[name]
	w.bind(name, variable{values: values, assigned: true, exported: old.exported})
}

func (w *walker) setArray(name string, values []string) {
	w.bind(name, variable{values: values, assigned: true, array: true, exported: w.vars[name].exported})
}

func (w *walker) export(name, value string) {
	w.bind(name, variable{values: []string{value}, assigned: true, exported: true})
}

func (w *walker) unset(name string) {
	w.bind(name, variable{assigned: true, unset: true})
}

// lookup returns a variable's values: none if it is unset, a hole if unknown.
func (w *walker) lookup(name string) []string {
	switch name {
	case "PWD":
		return []string{w.slashed(w.dir)}
	case "OLDPWD":
		if w.previous != "" {
			return []string{w.slashed(w.previous)}
		}
	default:
		if v := w.vars[name]; v.assigned && (v.exported || v.unset || v.epoch == w.epoch) {
			return v.values
		}
		if w.start.Getenv != nil {
			if value := w.start.Getenv(name); w.isAbs(value) {
				return []string{value}
			}
		}
	}
	return []string{hole}
}

// value returns a variable as a scalar.
func (w *walker) value(name string) string {
	if values := w.lookup(name); len(values) > 0 {
		return values[0]
	}
	return ""
}

// exported returns a value that the command itself put into the environment.
func (w *walker) exported(name string) (string, bool) {
	v := w.vars[name]
	return strings.Join(v.values, " "), v.exported && v.assigned
}

func (w *walker) undo(mark int) {
	for i := len(w.history) - 1; i >= mark; i-- {
		w.vars[w.history[i].name] = w.history[i].was
	}
	w.history = w.history[:mark]
}
