#include "lib/app/jobs/mailing.h"

#include "lib/people/companies/companies.h"
#include "lib/people/mail/outbox.h"

namespace breakroom::actions {

void send_due_mail(const Context& context) {
  mail::deliver_due(context, companies::count_code_refused);
}

}  // namespace breakroom::actions
