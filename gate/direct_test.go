package gate_test

import (
	"testing"

	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/gate/shell"
)

func TestVerdictsWhereMainIsOpen(t *testing.T) {
	t.Parallel()
	shop := fixtures.NewShop(t)
	open := gate.Policy{Direct: gate.DirectAnyone, NoVerify: gate.NoVerifyPass}
	for _, row := range fixtures.Cases(t, "open/direct.tsv") {
		v := judgeUnder(open, shell.Bash, shop, shop.Expand("{"+row.Home+"}"), shop.Expand(row.Input))
		if v.Decision.String() != row.Verdict || string(v.Cause) != row.Cause {
			t.Errorf("line %d: %s: got %s:%s, want %s:%s\n%s", row.Line, row.Input, v.Decision, v.Cause, row.Verdict, row.Cause, v.Message())
		}
	}
}
