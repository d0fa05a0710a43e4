import { isFiller } from "./scan-line";

/**
 * Words that stand beside orders and are nobody's name. English words that are names in Ghana, such as Grace,
 * Gift and Prince, are left out. They decide only what is kept as a name, and never how an order is read.
 */
const chatter = new Set(
  `about abi account again airtime all already alright amount amt an another any app as attached balance bank
  batch be been before big both but by byte bytes call cash cedi cedis change charley client clients code collect
  come coming complete confirm confirmed copy correct cost could credit customer customers daily date day days
  deal debt delay deliver delivered dey disturb don't done dont double due each edited else emergency enter expire
  expires expiring expiry express extra failed fast few fine first forget forwarded free fri friday from full g
  gh ghana ghc ghs gig gigs glo go going got great greetings group guy guys had has have he help her here hey him his
  hmm how i'd i'll i'm i've id if image immediately in info instant instantly internet into it's item items its
  keep kk last late later let lines long lot make mb media medaase meg message messages mine mins mobile momo mon
  monday money month monthly more most much n na name names needed needs net new next night nil noexpiry non none
  nonexpiry normal not note noted o off oh old omitted online oo ooo or other our out owe owes owing paa pack
  packages paid pay paying payment pending per person pleas pleasee plss plus price priority promo purchase
  put qty quick quickly ready really receipt received recharge ref reference regards regular remaining repeat
  request rest right same sat saturday second self sending sent sharp she sheet should side sim small sms so some
  soon sorry special standard status still sun sunday sure take tel tell thanx that that's their them then there they
  third those thursday thx time times tnx tonight too topup total transaction transfer tue tuesday two txn type u
  unlimited unpaid up2u ur us use usual valid validity very via vip voda voice wai wallet wanna wants was we wed
  wednesday week weekend weekly well whatsapp who will with without x y'ello yeah yello yes yet yo yoo your yours`.split(
    /\s+/,
  ),
);

export function isChatter(word: string): boolean {
  return isFiller(word) || chatter.has(word.toLowerCase()) || /\d/.test(word);
}
