package propose

import (
	"strings"
	"sync"
)

// glossary has what the Japanese words after each "=" are read as. Of two that start
// alike, the earlier wins.
const glossary = `
unasked = 確認なしに 確認なしで 許可なく 許可なしに 指示なく 勝手に | always = 必ず 常に | must = 必須 | automatically = 自動
optional = しないと ない ません 必要に応じ 任意 推奨 不要 場合 なら れば のみ だけ 以外 とき
finish then-before = 完了時 完了前 完了する前 完了条件 終了時 終了前 | then-before = 前 | then-after = 後 たら | then-instead = の代わりに ではなく
use then-never = 使わない 使いません | then-never = しない しません 行わない てはいけない てはいけません てはならない 禁止 厳禁
commit message = コミットメッセージ | commit = コミット | force-push = 強制プッシュ | push = プッシュ | pr = プルリクエスト | branch = ブランチ
create = 作成 | edit = 変更 修正 編集 実装 | run = 実行 | pass = 通す 通し 通る 通過 パス | verify = 確認 | use = 使用 使 | follow = 準拠 従
test = テスト | lint = リント | build = ビルド | format = フォーマット 形式 | typecheck = 型チェック | checks = チェック
task = タスク 作業 | code = コード | file = ファイル | , = 、 ・ | . = 。 | ( = （ | ) = ） | : = ： | = 直接 手動 絶対 全て`

var glosses = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, entry := range entries(glossary) {
		meaning, words, _ := strings.Cut(entry, "=")
		for word := range strings.FieldsSeq(words) {
			pairs = append(pairs, word, " "+meaning+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

// glossed puts English words for the Japanese ones outside backticks, and drops the
// particles and endings. Other words stay, and are not understood.
func glossed(text string) string {
	if !compiled(`[ぁ-ヿ\p{Han}]`).MatchString(text) {
		return text
	}
	stretches := strings.Split(text, "`")
	for i := 0; i < len(stretches); i += 2 {
		stretches[i] = compiled(`[ぁ-ゟ]+`).ReplaceAllString(glosses().Replace(stretches[i]), " ")
	}
	return strings.Join(stretches, "`")
}
