// What the page for learners says.

import * as signs from "../sign-wording.js";

// By the room's language, whichever the page is in.
export const examples = { zh: "你喜歡喝茶嗎？", en: "What is your name?" };

export const chinese = {
  ...signs.chinese,
  title: "學手語",
  back: "回到即時手語",
  modes: "要做什麼",
  sentence: "翻譯句子",
  dictionary: "查辭典",
  learnerCaution: "機器翻譯可能出錯，請向聾人或手語老師確認。你在這裡輸入或說的話不會給別人看到，也不會存檔。",

  ask: "輸入或說一個句子",
  translate: "翻譯",
  translating: "翻譯中…",
  found: (count) => `找到 ${count} 種打法。`,
  nothingToSign: "這裡面沒有可以打成手語的詞。",
  translations: "選一種打法",
  roomsOwn: "即時手語會這樣打",

  say: "用說的",
  done: "說完了",
  listening: (seconds) => `請說，最長 ${seconds} 秒。說完請按「說完了」。`,
  secondsLeft: (seconds) => `還有 ${seconds} 秒`,
  recognising: "辨識中…",
  notHeard: "沒有聽懂。請再說一次，或改用打字。",
  partlyHeard: "有一部分沒有聽懂。請檢查句子，再按「翻譯」。",
  cutOff: (seconds) => `已經滿 ${seconds} 秒。請檢查句子是否完整，再按「翻譯」。`,
  noSpeech: "現在還不能辨識語音。請改用打字，或請講者先在講者頁面開啟麥克風，讓語音模型準備好。",
  plainHttp: "這個頁面不是用 HTTPS 開啟的，瀏覽器因此不提供麥克風。請改用打字或鍵盤上的語音輸入，或向講者索取 https 開頭的連結。",

  mapping: "詞語和手語的對應",
  words: "句子的順序",
  signs: "手語的順序",
  pressOne: "按一個手語，就能單獨看它。",
  signedAs: (labels) => `，打成「${labels.join("、")}」`,
  standsFor: (texts) => ` 對應「${texts.join("、")}」`,
  leftOut: "不單獨打",
  leftOutNote: "虛線框裡的詞在這種打法中沒有自己的手語：可能由表情或詞序表達，也可能被省略。",
  added: "句子裡沒有，另外加上",
  approved: "核可的打法",
  approvedNote: "核可的打法整句取自講者的常用句表，不是機器翻譯，所以不逐詞對應。",
  markers: {
    question: { name: "是非問句", note: "打這些手語時揚起眉毛。" },
    wh: { name: "疑問詞問句", note: "打這些手語時皺起眉頭。" },
    negation: { name: "否定", note: "打這些手語時搖頭。" },
    topic: { name: "主題", note: "先打出要談的事物，同時揚起眉毛。" },
    condition: { name: "條件", note: "「如果」的部分，打的時候揚起眉毛。" },
  },

  empty: "翻譯一個句子或從辭典選一個詞，手語就會顯示在這裡。",
  tooMuchVideo: (seconds) => `影片會超過 ${seconds} 秒，請把句子分短一點。`,
  changed: "講者更改了設定，請重新翻譯或搜尋。",

  search: "搜尋手語，留白可瀏覽全部",
  noEntry: "找不到這個手語。請試試較短的詞，或意思相近的詞。",
  noSigns: "這裡還沒有任何手語。",

  busy: "現在使用的人太多，請稍後再試。",
  failed: "發生問題，請再試一次；如果還是不行，請告訴講者。",
};

export const english = {
  ...signs.english,
  title: "Learn to sign",
  back: "Back to live signing",
  modes: "What to do",
  sentence: "Sentence",
  dictionary: "Dictionary",
  learnerCaution:
    "Machine signing makes mistakes: check with a Deaf signer or your teacher. What you type or say here is not shown to anyone, or saved.",

  ask: "Type or say a sentence",
  translate: "Translate",
  translating: "Translating…",
  found: (count) => (count === 1 ? "Found one way to sign it." : `Found ${count} ways to sign it.`),
  nothingToSign: "There is no word in that to sign.",
  translations: "Choose a translation",
  roomsOwn: "As it would be signed live",

  say: "Say it",
  done: "Done",
  listening: (seconds) => `Speak now, for up to ${seconds} seconds, and then press Done.`,
  secondsLeft: (seconds) => `${seconds} s left`,
  recognising: "Working out what you said…",
  notHeard: "That was not understood. Say it again, or type it.",
  partlyHeard: "Part of that was not understood. Check the sentence, and then press Translate.",
  cutOff: (seconds) => `The ${seconds} seconds are up. Check that the sentence is whole, and then press Translate.`,
  noSpeech:
    "Speech cannot be recognised yet. Type your sentence, or ask the speaker to turn on the microphone on their page, which gets the speech model ready.",
  plainHttp:
    "The browser offers no microphone, as this page did not come over HTTPS. Type, use your keyboard's dictation, or ask the speaker for a link that begins with https.",

  mapping: "From words to signs",
  words: "In the sentence",
  signs: "As signed",
  pressOne: "Press a sign to see it alone.",
  signedAs: (labels) => `, signed as ${labels.join(", ")}`,
  standsFor: (texts) => ` for “${texts.join(" ")}”`,
  leftOut: "not signed",
  leftOutNote: "A word in a dashed box has no sign of its own here. The face or the order may carry it, or it is left out.",
  added: "added, with no word of its own",
  approved: "Approved phrase",
  approvedNote: "An approved phrase comes whole from the speaker's phrasebook, not from the machine, so it is not matched word by word.",
  markers: {
    question: { name: "yes/no question", note: "Raise your eyebrows during these signs." },
    wh: { name: "wh-question", note: "Lower your eyebrows during these signs." },
    negation: { name: "negation", note: "Shake your head during these signs." },
    topic: { name: "topic", note: "What the sentence is about comes first, with raised eyebrows." },
    condition: { name: "condition", note: "The “if” part is signed with raised eyebrows." },
  },

  empty: "Translate a sentence or pick a word from the dictionary, and its signs appear here.",
  tooMuchVideo: (seconds) => `The video would last over ${seconds} seconds. Try a shorter sentence.`,
  changed: "The speaker has changed the settings. Translate or search again.",

  search: "Search, or leave empty to browse",
  noEntry: "No sign has that name. Try a shorter word, or one that means the same.",
  noSigns: "There are no signs here yet.",

  busy: "Too many people are using this. Try again in a moment.",
  failed: "Something went wrong. Try again, and tell the speaker if it goes on.",
};
