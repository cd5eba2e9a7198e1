package config

import (
	"reflect"
	"testing"

	"wtguard/gate"
)

// TestCacheHoldsEveryField fails for a field of Policy that cache.code lacks.
func TestCacheHoldsEveryField(t *testing.T) {
	want := cache{format: cacheFormat(), watched: []string{"config"}, policy: new(Policy), rules: "a\n1\n"}
	fill(reflect.ValueOf(want.policy).Elem())
	perCall := &want.policy.Gate
	perCall.Layout, perCall.Session, perCall.Unattended = gate.Layout{}, "", false
	var out fields
	want.code(&out)

	got, in := cache{policy: new(Policy)}, readFields(out.written)
	if got.code(in); !in.complete() || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got.policy, want.policy)
	}
	for n := range out.written {
		cut, in := cache{policy: new(Policy)}, readFields(out.written[:n])
		if cut.code(in); in.complete() {
			t.Errorf("the first %d bytes pass for a whole cache", n)
		}
	}
}

func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(1))
	case reflect.String:
		v.SetString("two\nlines")
	case reflect.Int:
		v.SetInt(75)
	case reflect.Bool:
		v.SetBool(true)
	}
}
