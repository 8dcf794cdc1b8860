"""Validation of new names, and skeletons of confusable names."""

# ruff: noqa: RUF001

import subprocess
import sys
from string import ascii_letters, digits

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.names import get_name_key, validate_name
from gamesrv.protocol.unicode_names import get_skeleton, validate_new_name

VALID_NAMES = {
    "ASCII": "oscar 007 -A1 _x_",
    "Latin": "José Zoë_9- Nguyễn Đặng_Thị İpek Işıl Michał Straße Oʻzbek Marcel·la Ọ̀ṣun",
    "Japanese": "山田たろうタロウX ラーメン 佐々木 ジョン・スミス ﾀﾞｲｽｹ Ｔａｒｏ１",
    "Korean": "김민수 김민수Pro 金민수",
    "Chinese": "李明 李明abc ㄅ李a",
    "Indic": "राम लक्ष्मी राम१२ राम-12 क्\u200dष क्\u200cष ශ්\u200dරී முருகன் অর্ণব",
    "Thai": "สมชาย น้ำผึ้ง",
    "Lao": "ຄຳ",
    "Armenian": "Արևիկ",
    "Arabic": "محمد مُحَمَّد محمد٣ عبد_الله علی\u200cرضا رضا۱۲",
    "Hebrew": "דוד דָּוִד ג׳ורג׳",
    "Greek": "Οδυσσέας Νίκος_7",
    "Cyrillic": "Иван_99-й Алёна Марʼяна асе",
}
RUSSIAN_NAMES = (
    "Александр Александра Алексей Алёна Алина Алла Анна Борис Вадим Валя Ваня Варя Вера Витя "
    "Вова Галя Гена Даня Даша Дима Женя Зина Иван Игорь Илья Инна Ира Катя Коля Лена Лёня Лера "
    "Лиза Люба Майя Маня Маша Миша Надя Нина Олег Оля Паша Петя Рита Рома Саша Таня Толя Уля "
    "Фёдор Эля Юля Юра Яна"
)


class ValidationTests(SynchronousTestCase):
    def assert_rejected(self, name, *expected_identifiers):
        name = validate_name(name)
        error = self.assertRaises(Refusal, validate_new_name, name)
        self.assertIs(error.code, ErrorCode.BAD_DATA)
        for identifier in expected_identifiers:
            self.assertIn(identifier, error.reason)

    def test_names_in_real_orthographies_are_accepted(self):
        for names in VALID_NAMES.values():
            for name in names.split():
                validate_new_name(validate_name(name))

    def test_mixed_scripts_are_rejected_and_identified(self):
        self.assert_rejected("оscar", "Cyrillic", "U+043E", "Latin")
        self.assert_rejected("οscar", "Greek", "Latin")
        self.assert_rejected("օscar", "Armenian", "Latin")
        self.assert_rejected("Ивαн", "Cyrillic", "Greek")
        self.assert_rejected("김たろう", "Hangul", "Hiragana")
        self.assert_rejected("b০b", "Latin", "U+09E6")
        self.assert_rejected("abcדוד", "Latin", "Hebrew")

    def test_characters_outside_the_identifier_class_are_rejected(self):
        for character in "\U0001d428ﬁªـᄀ":
            self.assert_rejected(character * 2, f"U+{ord(character):04X}")

    def test_mixed_digit_systems_are_rejected(self):
        self.assert_rejected("राम१2", "U+0967", "U+0032")
        self.assert_rejected("محمد٣۳", "U+0663")
        self.assert_rejected("محمد٣-2", "U+0663", "U+0032")

    def test_repeated_excessive_and_hidden_marks_are_rejected(self):
        self.assert_rejected("José\u0301", "U+0301")
        self.assert_rejected("ก\u0e49\u0e49", "U+0E49")
        self.assert_rejected("क्\u200d\u094dष", "U+094D")
        validate_new_name("x\u0300\u0301\u0302\u0303")
        self.assert_rejected("x\u0300\u0301\u0302\u0303\u0304", "U+0304")
        for name in ("mi\u0307a", "mı\u0307a", "mị\u0307a"):
            self.assert_rejected(name, "U+0307")

    def test_bidi_rule_accepts_numeric_suffix_but_not_prefix(self):
        for name in ("محمد", "דוד", "مُحَمَّدٌ"):
            validate_new_name(validate_name(f"{name}-12"))
            for invalid_name in (f"12{name}", f"_{name}", f"{name}-"):
                self.assert_rejected(invalid_name, f"U+{ord(name[0]):04X}")

    def test_contextual_characters_are_rejected_in_other_contexts(self):
        for name in ("an\u200cn", "an\u200dn", "\u200cعلی", "علی\u200c", "a·b", "l·", "a・b", "a׳"):
            self.assertIs(self.assertRaises(Refusal, validate_name, name).code, ErrorCode.BAD_DATA)

    def test_catalan_name_can_be_looked_up_in_uppercase(self):
        self.assertEqual(get_name_key(validate_name("MARCEL·LA")), get_name_key("Marcel·la"))


class SkeletonTests(SynchronousTestCase):
    def test_confusable_names_have_equal_skeletons(self):
        for names in (
            "ace асе АСЕ Ace ａｃｅ ɑce",
            "oscar оscar ОSCAR 0scar ᴏscar",
            "Bepa Вера вера ВЕРА",
            "anna ΑΝΝΑ АNNA",
            "tom ТОМ том torn",
            "Ivan ivan Іvan ӏvan",
            "José JOSÉ Јоsé Jose\u0301",
            "ГАТО ΓΑΤΟ",
            "Straße STRASSE",
            "カロ 力口",
            "น้ำ น้\u0e4d\u0e32",
            "Michał Michal\u0338",
            "علیرضا علی\u200cرضا عليرضا",
            "lol اها",
        ):
            self.assertEqual(len(set(map(get_skeleton, names.split()))), 1, names)

    def test_distinct_names_have_distinct_skeletons(self):
        names = (
            f"{RUSSIAN_NAMES} Jose José Josè Michal Michał Søren Soren Müller Muller Groß Grob "
            "Nguyễn Nguyên Hùng Hưng राम रमा रीमा 李明 李朋 はな ばな ぱな Νίκος Νίκη محمد محمود"
        ).split()
        self.assertEqual(len(set(map(get_skeleton, names))), len(names))

    def test_case_is_ignored(self):
        for letter in ascii_letters + "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґéñøłđæþ":
            self.assertEqual(get_skeleton(letter.upper()), get_skeleton(letter.lower()), letter)

    def test_ascii_fast_path_agrees_with_the_confusables_table(self):
        for character in ascii_letters + digits + "_-":
            self.assertEqual(get_skeleton(f"{character}李"), f"{get_skeleton(character)}李")

    def test_stored_skeletons_are_stable(self):
        self.assertEqual(
            [get_skeleton(name) for name in ("Mia_10", "Борис", "José", "タロウ")],
            ["rnla_lo", "6opиc", "jose\u0301", "夕口ウ"],
        )

    def test_ascii_names_do_not_load_the_confusables_table(self):
        program = (
            "import sys; from gamesrv.protocol.unicode_names import get_skeleton\n"
            "for name in ('oscar', 'Jos\\xe9'):\n"
            "    get_skeleton(name); print('confusable_homoglyphs' in sys.modules)"
        )
        output = subprocess.check_output([sys.executable, "-c", program], text=True)
        self.assertEqual(output.split(), ["False", "True"])
