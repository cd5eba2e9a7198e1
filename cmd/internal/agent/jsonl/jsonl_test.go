package jsonl

import (
	"encoding/json"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// repeated reads as size bytes of one text, without holding them.
func repeated(text string, size int) io.Reader {
	block := strings.Repeat(text, 8<<10)
	readers := make([]io.Reader, size/len(block))
	for i := range readers {
		readers[i] = strings.NewReader(block)
	}
	return io.MultiReader(readers...)
}

func TestHugeLinesTakeLittleMemory(t *testing.T) {
	const size = 48 << 20
	in := io.MultiReader(
		strings.NewReader(`{"text":"`), repeated(`aaaaaa\"`, size), strings.NewReader(`","type":"behind it"}`+"\n"),
		strings.NewReader(`{"numbers":[`), repeated(`1234567,`, size), strings.NewReader(`0]}`+"\n"),
		strings.NewReader(`{"type":"next"}`),
	)
	var before, after runtime.MemStats
	var got []string
	runtime.ReadMemStats(&before)
	err := Reader{}.Each(in, func(_ int, line []byte, damage error) error {
		if damage != nil {
			line = []byte(`{"type":"damaged"}`)
		}
		got = append(got, gjson.GetBytes(line, "type").Str)
		return nil
	})
	runtime.ReadMemStats(&after)
	if want := []string{"behind it", "damaged", "next"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > size {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestCutStringsStayValid(t *testing.T) {
	for _, unit := range []string{`\\`, `\"`, `\u00e9`, "é", "語", `\n`} {
		for shift := range 6 {
			c := cutter{out: make([]byte, crowdedLine+1)}
			line := `{"a":"` + strings.Repeat("x", shift) + strings.Repeat(unit, 300) + `","b":"end"}`
			for piece := range slices.Chunk([]byte(line), 7) {
				c.write(piece)
			}
			var got struct{ A, B string }
			err := json.Unmarshal(c.out[crowdedLine+1:], &got)
			if err != nil || got.B != "end" || len(got.A) > crowdedString+3 || strings.Contains(got.A, "\uFFFD") {
				t.Fatalf("%s shifted by %d: %+v, %v", unit, shift, got, err)
			}
		}
	}
}
