// Tells from a card's name which creature to draw.

import { fold } from "../../cards.js";

/** Hiragana is read as katakana, and `\b` or a space ends a word. A short name must end one, since it is part of many others. */
const NAMES = {
  bream: /[タダ]イ |鯛|金魚|キンギョ|bream|snapper/g,
  sardine: /イワシ|[アサ][ジバ] |サンマ|ニシン|シラス|[鰯鯵鯖鰊]|秋刀魚|sardine|anchov|herring|mackerel/g,
  flyingFish: /トビウオ|飛魚|飛 ビ 魚|flying ?fish/g,
  tuna: /マグロ|[カガ]ツオ|ブリ |[サザ]ケ |サーモン|[鮪鰹鰤鮭]|\btuna|bonito|salmon/g,
  swordfish: /カジキ|swordfish|marlin|sailfish/g,
  clownfish: /クマノミ|clown ?fish/g,
  pufferfish: /フグ|ハリセンボン|河豚|puffer( ?fish)?|blowfish/g,
  sunfish: /マンボウ|sunfish/g,
  flatfish: /ヒラメ|[カガ]レイ |[鮃鰈]|flounder|flatfish|halibut/g,
  anglerfish: /アンコウ|深海魚|鮟鱇|angler( ?fish)?/g,
  eel: /ウナギ|ウツボ|アナゴ|ウミヘビ|リュウグウノツカイ|鰻|穴子|海蛇|\beel|moray|sea snake|oarfish/g,
  seahorse: /タツノオトシゴ|sea ?horse|sea ?dragon/g,
  shark: /[サザ]メ|シャーク|メガロドン|鮫|shark|megalodon/g,
  whaleShark: /ジンベ[エイ](ザメ)?|whale shark/g,
  ray: /エイ |マンタ|(\b|sting)ray\b|manta/g,
  dolphin: /イルカ|ドルフィン|スナメリ|ベルーガ|海豚|dolphin|porpoise|beluga/g,
  orca: /シャチ|オルカ|鯱|\borca|killer whale/g,
  whale: /クジラ|ホエール|イッカク|鯨|whale|narwhal/g,
  seal: /アザラシ|アシカ|オットセイ|セイウチ|トド |ジュゴン|マナティ|海豹|\bseal|sea lion|walrus|dugong|manatee/g,
  seaOtter: /ラッコ|カワウソ|\botter/g,
  penguin: /ペンギン|penguin/g,
  turtle: /[カガ]メ |タートル|亀|turtle/g,
  octopus: /[タダ]コ|オクトパス|クラーケン|蛸|octopus|kraken/g,
  squid: /イカ |烏賊|squid|cuttlefish/g,
  jellyfish: /クラゲ|海月|水母|jelly( ?fish)?/g,
  crab: /[カガ]ニ|蟹|crab/g,
  hermitCrab: /ヤドカリ|hermit( crab)?/g,
  shrimp: /エビ|ザリガニ|ロブスター|シャコ |オキアミ|海老|shrimp|prawn|lobster|krill|crayfish/g,
  urchin: /ウニ |雲丹|海胆|urchin/g,
  starfish: /ヒトデ|海星|starfish|sea star/g,
  shell: /[カガ]イ |ホタテ|アサリ|ハマグリ|サザエ|アワビ|カキ |貝|帆立|牡蠣|shell(fish)?|\bclam|scallop|oyster/g,
  coral: /サンゴ|イソギンチャク|珊瑚|coral|anemone/g,
  seaweed: /ワカメ |コンブ|昆布|海藻|seaweed|kelp/g,
  clione: /クリオネ|clione|sea angel/g,
};
const WORDS = /[\p{sc=Kana}ー]+|[\p{sc=Hira}ー]+|\p{sc=Han}+|[a-z]+/giu;

/**
 * Both languages put the creature last, so the match that ends latest wins, and then the longest.
 * @param {string} name
 * @returns {keyof typeof NAMES | "fish"}
 */
export function speciesOf(name) {
  const words = `${(name.normalize("NFKC").match(WORDS) ?? []).map(fold).join(" ")} `;
  const found = Object.entries(NAMES).flatMap(([species, pattern]) =>
    [...words.matchAll(pattern)].map(({ 0: word, index }) => ({ species, index, end: index + word.trim().length })),
  );
  found.sort((a, b) => b.end - a.end || a.index - b.index);
  return /** @type {keyof typeof NAMES} */ (found[0]?.species) ?? "fish";
}
