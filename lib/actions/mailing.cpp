#include "lib/actions/mailing.h"

#include "lib/companies/companies.h"
#include "lib/mail/outbox.h"

namespace breakroom::actions {

void send_due_mail(const Context& context) {
  mail::deliver_due(context, companies::count_code_refused);
}

}  // namespace breakroom::actions
