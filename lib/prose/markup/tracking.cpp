#include "lib/prose/markup/tracking.h"

#include <algorithm>
#include <array>

namespace breakroom::markup {
namespace {

// Lists are parted by spaces. A name that ends in * is a prefix.
constexpr std::string_view kEverywhere =
    // Campaigns and analytics.
    "utm_* mtm_* pk_campaign pk_cid pk_content pk_keyword pk_kwd pk_medium pk_source pk_vid "
    "_ga _gl _openstat s_cid s_kwcid ef_id adobe_mc _branch_match_id _branch_referrer "
    // Clicks on advertisements and in social networks.
    "fbclid gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid yclid ysclid ymclid "
    "msclkid twclid ttclid li_fat_id igshid igsh mibextid epik irclickid rb_clickid wickedid "
    // Mailings, which number each recipient.
    "mc_eid mc_cid mkt_tok _hsenc _hsmi __hstc __hssc __hsfp hsctatracking hsa_* vero_id vero_conv "
    "oly_enc_id oly_anon_id ml_subscriber ml_subscriber_hash ck_subscriber_id _kx __s _bhlid "
    "elqtrackid elqtrack elqaid elqat elqcampaignid sfmc_id sfmc_activityid et_rid sc_uid sc_eh";

struct SiteRule {
  std::string_view domains;
  std::string_view names;
};

// Names that mean something else on other sites.
constexpr auto kBySite = std::to_array<SiteRule>({
    {"youtube.com youtu.be youtube-nocookie.com", "si feature pp"},
    {"spotify.com spotify.link", "si dlsi"},
    {"docs.google.com drive.google.com sites.google.com", "ouid usp ts rtpof sd pli"},
    {"google.*", "authuser ved ei sxsrf sca_esv sca_upv gs_lp gs_lcp gs_lcrp rlz usg ust iflsig"},
    {"sharepoint.com teams.microsoft.com office.com", "e xsdata sdata ovuser clickparams"},
    {"safelinks.protection.outlook.com safelinks.protection.office365.us", "data sdata reserved"},
    {"atlassian.net", "atlorigin"},
    {"zoom.us", "tk uuid"},
    {"twitter.com x.com", "s t ref_src ref_url"},
    {"linkedin.com", "trk trkemail trackingid refid lipi rcm midtoken midsig eid otptoken"},
    {"facebook.com", "__cft__* __tn__ sfnsn rdid share_url"},
    {"threads.net threads.com", "xmt"},
    {"tiktok.com", "_t _r u_code user_id sec_user_id sender_device share_* web_id"},
    {"reddit.com", "share_id correlation_id rdt"},
    {"medium.com", "source"},
    {"substack.com", "r token"},
    {"amazon.*", "ref ref_ tag pd_rd_* pf_rd_* qid crid dib dib_tag"},
    {"hh.ru", "hhtmfrom hhtmfromlabel"},
});

std::vector<std::string_view> split(std::string_view list) {
  std::vector<std::string_view> words;
  while (!list.empty()) {
    words.push_back(list.substr(0, list.find(' ')));
    list.remove_prefix(std::min(words.back().size() + 1, list.size()));
  }
  return words;
}

std::vector<std::string_view> tracking_names(const Url& url) {
  std::vector<std::string_view> names = split(kEverywhere);
  for (const SiteRule& rule : kBySite) {
    if (std::ranges::any_of(split(rule.domains), [&](auto domain) { return url.is_on(domain); })) {
      std::ranges::copy(split(rule.names), std::back_inserter(names));
    }
  }
  return names;
}

bool matches(std::string_view name, std::string_view pattern) {
  if (!pattern.ends_with('*')) return name == pattern;
  return name.starts_with(pattern.substr(0, pattern.size() - 1));
}

}  // namespace

std::string without_tracking(const Url& url) {
  std::string link = std::string(url.origin).append(url.path);
  if (url.parameters.empty()) return link.append(url.fragment);
  const std::vector<std::string_view> patterns = tracking_names(url);
  bool first = true;
  bool dropped = false;
  for (std::string_view parameter : url.parameters) {
    const std::string name = parameter_name(parameter);
    if (std::ranges::any_of(patterns, [&](auto pattern) { return matches(name, pattern); })) {
      dropped = true;
      continue;
    }
    if (first && dropped && parameter.starts_with("amp;")) parameter.remove_prefix(4);
    link.append(first ? "?" : "&").append(parameter);
    first = false;
  }
  return link.append(url.fragment);
}

}  // namespace breakroom::markup
